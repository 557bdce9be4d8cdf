"""Collections, documents, passages, runs, stored tags and their export."""
