"""The Python API: what `import lexdb` offers, over the database that the environment names."""
