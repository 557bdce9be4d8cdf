"""The HTTP API. Every module here that has a `blueprint` is served under /api/v1, or its own prefix."""
