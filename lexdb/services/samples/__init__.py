"""Random samples of tags: checking them, blind annotation, agreement and adjudication."""
