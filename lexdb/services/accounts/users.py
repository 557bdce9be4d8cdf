"""Adding, changing and removing accounts. Once there is one, there is always an admin."""

import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import regex
from sqlalchemy import Connection, Table, delete, insert, inspect, select, update

from lexdb.db.tables.accounts import accounts, login_attempts, logins
from lexdb.errors import ConflictError, InputError, NotFoundError
from lexdb.services.accounts.credentials import digest, forget_admin_code, hash_password
from lexdb.services.accounts.roles import ROLES, Account
from lexdb.services.paging import PAGE_SIZE, Page, newest_first
from lexdb.services.workspace import Workspace

MAX_NAME_LENGTH = 64
ACCOUNTS = select(accounts.c.id, accounts.c.name, accounts.c.role, accounts.c.created_at)

_NAME = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}._@+-]*")


def has_accounts(workspace: Workspace) -> bool:
    """Also answers before the first migration, since the server listens from the start."""
    with workspace.database.read() as connection:
        return inspect(connection).has_table(accounts.name) and _has_any(connection)


def list_accounts(
    workspace: Workspace, *, cursor: int | None = None, limit: int = PAGE_SIZE
) -> Page[Account]:
    with workspace.database.read() as connection:
        return newest_first(connection, ACCOUNTS, accounts.c.id, as_account, cursor, limit)


def admin_names(workspace: Workspace, most: int = 3) -> list[str]:
    """Those to ask for what only an admin may do, the oldest account first."""
    query = select(accounts.c.name).where(accounts.c.role == "admin").order_by(accounts.c.id).limit(most)
    with workspace.database.read() as connection:
        return list(connection.scalars(query))


def get_account(workspace: Workspace, name: str) -> Account:
    with workspace.database.read() as connection:
        return account_named(connection, name)


def add_account(workspace: Workspace, name: str, password: str, role: str) -> Account:
    row = _new_row(name, password, role)
    with taking_turns(workspace, accounts) as connection:
        if role != "admin" and not _has_any(connection):
            raise ConflictError("The first account must be an admin, or nobody could manage the server.")
        return _insert(workspace, connection, row)


def add_first_admin(workspace: Workspace, name: str, password: str) -> Account:
    row = _new_row(name, password, "admin")
    with taking_turns(workspace, accounts) as connection:
        if _has_any(connection):
            raise ConflictError("The admin has already been created. Log in instead.")
        return _insert(workspace, connection, row)


def set_role(workspace: Workspace, name: str, role: str) -> None:
    _check_role(role)
    with taking_turns(workspace, accounts) as connection:
        account = account_named(connection, name)
        if role != "admin":
            _keep_an_admin(connection, account)
        connection.execute(update(accounts).where(accounts.c.id == account.id).values(role=role))


def set_password(workspace: Workspace, name: str, password: str) -> None:
    """Also ends the account's logins, and forgives its wrong passwords."""
    hashed = hash_password(password)
    with workspace.database.write() as connection:
        account = account_named(connection, name)
        connection.execute(update(accounts).where(accounts.c.id == account.id).values(password_hash=hashed))
        connection.execute(delete(logins).where(logins.c.account_id == account.id))
        connection.execute(delete(login_attempts).where(login_attempts.c.name_digest == digest(folded(name))))


def remove_account(workspace: Workspace, name: str) -> None:
    """Its logins and tokens go with it. Its documents and corrections stay."""
    with taking_turns(workspace, accounts) as connection:
        account = account_named(connection, name)
        _keep_an_admin(connection, account)
        connection.execute(delete(accounts).where(accounts.c.id == account.id))


def account_named(connection: Connection, name: str) -> Account:
    if row := connection.execute(ACCOUNTS.where(accounts.c.folded_name == folded(name))).first():
        return as_account(row)
    raise NotFoundError(f"No account is named {name[:MAX_NAME_LENGTH]!r}. `lexdb user list` shows the names.")


def as_account(row: Any) -> Account:
    return Account(row.id, row.name, row.role, row.created_at)


def folded(name: str) -> str:
    """What is compared when a name is typed; empty if no account could have it."""
    name = name.strip()
    if len(name) > MAX_NAME_LENGTH or not _NAME.fullmatch(name):
        return ""
    return unicodedata.normalize("NFKC", name).casefold()


@contextmanager
def taking_turns(workspace: Workspace, table: Table) -> Iterator[Connection]:
    """A transaction in which what was read from `table` still holds when it is written."""
    with workspace.database.write() as connection:
        if not workspace.database.is_sqlite:
            connection.exec_driver_sql(f"LOCK TABLE {table.name} IN EXCLUSIVE MODE")
        yield connection


def _new_row(name: str, password: str, role: str) -> dict[str, Any]:
    _check_role(role)
    if not folded(name):
        raise InputError(
            f"A name must have 1 to {MAX_NAME_LENGTH} letters, digits or . _ - @ +, with no spaces, "
            "and begin with a letter or digit."
        )
    return {
        "name": unicodedata.normalize("NFC", name.strip()),
        "folded_name": folded(name),
        "role": role,
        "password_hash": hash_password(password),
        "created_at": time.time(),
    }


def _insert(workspace: Workspace, connection: Connection, row: dict[str, Any]) -> Account:
    if taken := connection.scalar(
        select(accounts.c.name).where(accounts.c.folded_name == row["folded_name"])
    ):
        raise ConflictError(f"There is already an account named {taken!r}. Choose another name.")
    forget_admin_code(workspace.settings)
    return as_account(connection.execute(insert(accounts).values(row).returning(accounts)).one())


def _has_any(connection: Connection) -> bool:
    return connection.execute(select(accounts.c.id).limit(1)).first() is not None


def _check_role(role: str) -> None:
    if role not in ROLES:
        raise InputError(f"The role must be one of {', '.join(ROLES)}.")


def _keep_an_admin(connection: Connection, leaving: Account) -> None:
    others = select(accounts.c.id).where(accounts.c.role == "admin", accounts.c.id != leaving.id)
    if not connection.execute(others).first():
        raise ConflictError(f"{leaving.name} is the last admin. Make another account an admin first.")
