"""Tokens for scripts. A token acts as its account, with the role that the account has at the time."""

import time
from dataclasses import dataclass

from sqlalchemy import delete, insert, select

from lexdb.db.portable import equals
from lexdb.db.tables.accounts import accounts, api_tokens
from lexdb.errors import InputError, NotFoundError
from lexdb.services.accounts.credentials import digest, new_secret
from lexdb.services.accounts.roles import Account
from lexdb.services.accounts.users import ACCOUNTS, account_named, as_account, taking_turns
from lexdb.services.paging import PAGE_SIZE, Page, newest_first
from lexdb.services.workspace import Workspace

MAX_LABEL_LENGTH = 100


@dataclass(frozen=True)
class ApiToken:
    id: int
    label: str
    created_at: float
    account: str


def create_token(workspace: Workspace, name: str, label: str) -> str:
    """Returns the token, which cannot be read again."""
    label = " ".join(label.split())
    if not 0 < len(label) <= MAX_LABEL_LENGTH or not label.replace("\u200c", "").isprintable():
        raise InputError(f"A token's label must be 1 to {MAX_LABEL_LENGTH} printable characters.")
    token = f"lexdb_{new_secret()}"
    with taking_turns(workspace, accounts) as connection:
        row = {"account_id": account_named(connection, name).id, "label": label, "digest": digest(token)}
        connection.execute(insert(api_tokens).values(**row, created_at=time.time()))
    return token


def list_tokens(
    workspace: Workspace, *, owner: Account | None = None, cursor: int | None = None, limit: int = PAGE_SIZE
) -> Page[ApiToken]:
    query = select(api_tokens.c.id, api_tokens.c.label, api_tokens.c.created_at, accounts.c.name).join(
        accounts
    )
    if owner:
        query = query.where(api_tokens.c.account_id == owner.id)
    with workspace.database.read() as connection:
        return newest_first(connection, query, api_tokens.c.id, lambda row: ApiToken(*row), cursor, limit)


def revoke_token(workspace: Workspace, token_id: int, *, owner: Account | None = None) -> None:
    """With an `owner`, only one of theirs."""
    query = delete(api_tokens).where(equals(api_tokens.c.id, token_id))
    if owner:
        query = query.where(api_tokens.c.account_id == owner.id)
    with workspace.database.write() as connection:
        if not connection.execute(query).rowcount:
            raise NotFoundError(f"There is no token {token_id}. It may have been revoked already.")


def account_of_token(workspace: Workspace, token: str) -> Account | None:
    query = ACCOUNTS.join(api_tokens).where(api_tokens.c.digest == digest(token))
    with workspace.database.read() as connection:
        row = connection.execute(query).first()
    return as_account(row) if row else None
