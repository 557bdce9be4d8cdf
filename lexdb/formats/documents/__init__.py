"""Users' files as input. `unpack` finds the documents in them, and `read` gets one document's text.

Each format has a module, imported only when a file needs it.
"""
