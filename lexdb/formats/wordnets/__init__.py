"""Wordnets. Every format gives the same records."""
