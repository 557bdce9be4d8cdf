"""Finding, fetching and checking the files that resources come from."""
