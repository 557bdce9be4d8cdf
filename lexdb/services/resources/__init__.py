"""What is loaded, its readers, and the models built from it."""
