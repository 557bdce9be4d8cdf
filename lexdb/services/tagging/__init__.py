"""Text in, tags out. Nothing is stored."""
