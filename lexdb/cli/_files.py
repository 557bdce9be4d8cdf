"""The options of every command that reads users' files."""

import click

text_column_option = click.option(
    "--text-column",
    metavar="[FILE=]NAME",
    multiple=True,
    help="The column of a table that holds the text, if it is not obvious. Repeat it for other tables.",
)
