"""What a collection's corrections teach the tagger."""
