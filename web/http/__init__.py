"""What applies to every request, and what pages and the API share."""
