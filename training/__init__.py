"""Rebuilds the shipped weights from SemCor and WordNet. See docs/reference/model-card.md."""
