"""`lexdb user`: accounts and API tokens."""

import sys
from collections.abc import Iterable
from datetime import datetime
from functools import partial

import click

from lexdb.services.accounts import api_tokens, users
from lexdb.services.accounts.roles import ROLES
from lexdb.services.install.setup import migrate
from lexdb.services.paging import every_item
from lexdb.services.workspace import Workspace
from lexdb.text.decode import decode

_ROLE = click.Choice(list(ROLES), case_sensitive=False)


@click.group()
def command() -> None:
    """Manage accounts and API tokens.

    A password is asked for on a terminal, and otherwise read from the first line of standard input.
    """


@command.command()
@click.argument("name")
@click.option("--role", type=_ROLE, help="Admin for the first account, and otherwise reader, if left out.")
def add(name: str, role: str | None) -> None:
    """Add an account. From the first one on, the server needs a login."""
    workspace = _workspace()
    is_first = not users.has_accounts(workspace)
    account = users.add_account(workspace, name, _password(), role or ("admin" if is_first else "reader"))
    consequence = " The server now needs a login or a token." if is_first else ""
    click.echo(f"Added {account.name} as {account.role}.{consequence}", err=True)


@command.command("list")
def list_() -> None:
    """List the accounts."""
    workspace = _workspace()
    found = every_item(partial(users.list_accounts, workspace))
    rows = [(each.name, each.role, _day(each.created_at)) for each in found]
    _print_table(("NAME", "ROLE", "ADDED"), rows, "There are no accounts. Add one with `lexdb user add`.")


@command.command()
@click.argument("name")
def password(name: str) -> None:
    """Set a password, and end the account's logins."""
    workspace = _workspace()
    account = users.get_account(workspace, name)
    users.set_password(workspace, account.name, _password())
    click.echo(f"Set the password of {account.name}.", err=True)


@command.command()
@click.argument("name")
@click.argument("role", type=_ROLE)
def role(name: str, role: str) -> None:
    """Change an account's role."""
    workspace = _workspace()
    users.set_role(workspace, name, role)
    click.echo(f"The role of {name} is now {role}.", err=True)


@command.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove an account and its tokens. Its documents stay."""
    workspace = _workspace()
    users.remove_account(workspace, name)
    click.echo(f"Removed {name}.", err=True)


@command.command()
@click.argument("name")
@click.option("--label", default="Command line", show_default=True, help="What the token is for.")
def token(name: str, label: str) -> None:
    """Make an API token for an account, and print it once."""
    workspace = _workspace()
    click.echo(api_tokens.create_token(workspace, name, label))


@command.command()
@click.argument("name", required=False)
def tokens(name: str | None) -> None:
    """List the tokens, of all accounts or of one."""
    workspace = _workspace()
    owner = users.get_account(workspace, name) if name else None
    found = every_item(partial(api_tokens.list_tokens, workspace, owner=owner))
    rows = [(str(each.id), each.account, _day(each.created_at), each.label) for each in found]
    _print_table(
        ("ID", "ACCOUNT", "MADE", "LABEL"), rows, "There are no tokens. Make one with `lexdb user token`."
    )


@command.command()
@click.argument("token_id", metavar="ID", type=int)
def revoke(token_id: int) -> None:
    """Revoke a token, by the id that `lexdb user tokens` shows."""
    workspace = _workspace()
    api_tokens.revoke_token(workspace, token_id)
    click.echo(f"Revoked token {token_id}.", err=True)


def _workspace() -> Workspace:
    """Accounts need the tables but no resources, so they can be made before the first start."""
    workspace = Workspace()
    migrate(workspace)
    return workspace


def _password() -> str:
    if sys.stdin.isatty():
        return str(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    content = sys.stdin.buffer.read(65_536)
    return next(iter(decode(content).splitlines()), "")


def _day(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds):%Y-%m-%d}"


def _print_table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]], if_empty: str) -> None:
    lines = [headings, *rows]
    if len(lines) == 1:
        click.echo(if_empty, err=True)
        return
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())
