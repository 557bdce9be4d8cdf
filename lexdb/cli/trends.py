"""`lexdb trends`: what rises and falls."""

from lexdb.cli._searching import view_command

command = view_command("trends", "List the senses that rise or fall most along a field.")
