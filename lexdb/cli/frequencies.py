"""`lexdb frequencies`: a search's rate in each part of a collection."""

from lexdb.cli._searching import view_command

command = view_command("frequencies", "Count a search's hits for each value of a field, such as each year.")
