"""Set-up, loading and backup."""
