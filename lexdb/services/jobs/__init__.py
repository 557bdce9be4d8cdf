"""The queue: claim, lease and fence. It knows no document."""
