"""Gold data, scores, comparison of methods, and induction."""
