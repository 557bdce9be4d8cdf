"""What lexdb knows of each language: word lists, morphology and rules."""
