"""Roget's Thesaurus, as Project Gutenberg has it."""
