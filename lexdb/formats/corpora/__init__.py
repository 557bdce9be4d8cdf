"""Sense-tagged and word-aligned corpora."""
