"""The code that rebuilds what `lexdb repair` ships."""
