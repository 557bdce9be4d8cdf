"""Sentences beside their translations, with no word links: two files, a table or TMX."""
