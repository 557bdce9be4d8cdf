"""Restoring letter case and accents. It is the same task as tagging: spellings compete, as senses do."""
