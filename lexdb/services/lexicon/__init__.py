"""Look-up, browsing, similarity and added senses."""
