"""Who may use a route. Unless it is marked, reading needs a reader and anything else an editor."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import g

from lexdb.services.accounts.roles import Account, Role

View = TypeVar("View", bound=Callable[..., Any])

READING_METHODS = ("GET", "HEAD", "OPTIONS")


def needs(role: Role | None) -> Callable[[View], View]:
    """Mark a view with the least role that may use it. None opens it to visitors who have not logged in."""

    def mark(view: View) -> View:
        view.__dict__["needed_role"] = role
        return view

    return mark


def needed_role(view: Callable[..., Any] | None, method: str) -> Role | None:
    """`view` is None for an unknown address, of which only those who may read are told."""
    unmarked: Role = "reader" if method in READING_METHODS or not view else "editor"
    return getattr(view, "needed_role", unmarked)


def current_user() -> Account | None:
    """Whoever sent this request; None on a server that needs no login."""
    account: Account | None = g.get("account")
    return account


def author() -> str | None:
    """The name to sign a change with."""
    account = current_user()
    return account.name if account else None


def has_role(role: Role) -> bool:
    account = current_user()
    return account.has_role(role) if account else bool(g.get("is_open"))
