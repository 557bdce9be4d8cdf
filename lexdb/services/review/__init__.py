"""Corrections and the review queue."""
