"""The options of every command that runs a method."""

import click

from lexdb.wsd.info import DEFAULT_METHOD, DEFAULT_WITHOUT_MODEL
from lexdb.wsd.options import split_options

method_option = click.option(
    "--method",
    "-m",
    metavar="NAME",
    help=f"One of `lexdb methods`.  [default: {DEFAULT_METHOD}, or else {DEFAULT_WITHOUT_MODEL}]",
)
options_option = click.option(
    "--option",
    "-o",
    "options",
    metavar="NAME=VALUE",
    multiple=True,
    callback=lambda _context, _parameter, given: split_options(given),
    help="An option of the method; repeatable.",
)
