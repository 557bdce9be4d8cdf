"""`lexdb collocates`: what stands near a search's hits."""

from lexdb.cli._searching import view_command

command = view_command("collocates", "List the words or senses that stand near a search's hits.")
