"""Checking passwords, at a limited rate, and the logins that they open."""

import math
import time
from typing import Any

from sqlalchemy import ColumnElement, delete, insert, select

from lexdb.db.tables.accounts import accounts, login_attempts, logins
from lexdb.errors import InputError, LexdbError
from lexdb.services.accounts.credentials import digest, new_secret, password_matches
from lexdb.services.accounts.roles import Account
from lexdb.services.accounts.users import ACCOUNTS, as_account, folded, taking_turns
from lexdb.services.workspace import Workspace

LOGIN_SECONDS = 14 * 86_400
THROTTLE_SECONDS = 10 * 60
# Wrong passwords allowed in that time. One address alone cannot use up a name's share and shut its owner out.
TRIES_FOR_NAME_AT_ADDRESS = 5
TRIES_FOR_NAME = 25
TRIES_FOR_ADDRESS = 100

_WRONG = "The name or the password is wrong."


class ThrottledError(LexdbError):
    def __init__(self, seconds: float) -> None:
        self.seconds = math.ceil(seconds)
        super().__init__(f"Too many wrong passwords. Try again in {math.ceil(seconds / 60)} min.")


def log_in(workspace: Workspace, name: str, password: str, address: str) -> str:
    """Returns the secret that stands for the new login."""
    account = check_password(workspace, name, password, address)
    secret, now = new_secret(), time.time()
    unchanged = select(accounts.c.id).where(
        accounts.c.id == account.id, accounts.c.password_hash == account.password_hash
    )
    with workspace.database.write() as connection:
        # The password may have been replaced while it was being checked.
        if not connection.execute(unchanged.with_for_update()).first():
            raise InputError(_WRONG)
        connection.execute(delete(logins).where(logins.c.expires_at < now))
        row = {"digest": digest(secret), "account_id": account.id, "expires_at": now + LOGIN_SECONDS}
        connection.execute(insert(logins).values(row))
    return secret


def log_out(workspace: Workspace, secret: str) -> None:
    with workspace.database.write() as connection:
        connection.execute(delete(logins).where(logins.c.digest == digest(secret)))


def account_of_login(workspace: Workspace, secret: str) -> Account | None:
    query = ACCOUNTS.join(logins).where(logins.c.digest == digest(secret), logins.c.expires_at > time.time())
    with workspace.database.read() as connection:
        row = connection.execute(query).first()
    return as_account(row) if row else None


def check_password(workspace: Workspace, name: str, password: str, address: str) -> Any:
    """Returns the account's row. A try is counted before it is checked, so parallel ones gain nothing."""
    name_digest = digest(folded(name))
    for_name, for_address = login_attempts.c.name_digest == name_digest, login_attempts.c.address == address
    limits: list[tuple[ColumnElement[bool], int]] = [
        (for_name & for_address, TRIES_FOR_NAME_AT_ADDRESS),
        (for_name, TRIES_FOR_NAME),
        (for_address, TRIES_FOR_ADDRESS),
    ]
    made_at = login_attempts.c.made_at
    with taking_turns(workspace, login_attempts) as connection:
        now = time.time()
        connection.execute(delete(login_attempts).where(made_at <= now - THROTTLE_SECONDS))
        for condition, tries in limits:
            query = select(made_at).where(condition).order_by(made_at.desc()).offset(tries - 1).limit(1)
            if oldest := connection.scalar(query):
                raise ThrottledError(oldest + THROTTLE_SECONDS - now)
        connection.execute(
            insert(login_attempts).values(name_digest=name_digest, address=address, made_at=now)
        )
        row = connection.execute(select(accounts).where(accounts.c.folded_name == folded(name))).first()
    if not password_matches(row.password_hash if row else None, password):
        raise InputError(_WRONG)
    with workspace.database.write() as connection:
        connection.execute(delete(login_attempts).where(for_name, for_address))
    return row
