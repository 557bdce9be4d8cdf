"""From an upload to stored tags, as job handlers."""
