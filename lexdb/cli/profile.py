"""`lexdb profile`: counts of meanings, and keyness."""

from lexdb.cli._searching import view_command

command = view_command("profile", "Count senses, supersenses, themes or fields, or find the key ones.")
