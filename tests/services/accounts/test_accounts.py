import time
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from lexdb.cli import main
from lexdb.db.tables import accounts as tables
from lexdb.errors import ConflictError, InputError, LexdbError
from lexdb.services.accounts import api_tokens, credentials, logins, users
from tests.support.accounts import PASSWORD

HERE = "192.0.2.1"


def at_once(action, values):
    def outcome(value):
        try:
            return action(value)
        except LexdbError as error:
            return type(error)

    with ThreadPoolExecutor(len(values)) as pool:
        return list(pool.map(outcome, values))


def test_racing_requests_make_one_first_admin_and_leave_one_admin(each_empty_workspace):
    workspace = each_empty_workspace
    made = at_once(lambda name: users.add_first_admin(workspace, name, PASSWORD), "abcd")
    assert made.count(ConflictError) == 3
    for name in "efg":
        users.add_account(workspace, name, PASSWORD, "admin")
    names = [account.name for account in users.list_accounts(workspace).items]
    assert at_once(lambda name: users.remove_account(workspace, name), names).count(ConflictError) == 1
    [last] = users.list_accounts(workspace).items
    with pytest.raises(ConflictError, match="last admin"):
        users.set_role(workspace, last.name, "editor")


def test_no_secret_is_stored_and_all_go_with_the_account(each_empty_workspace):
    workspace = each_empty_workspace
    for name in ("one", "two"):
        users.add_account(workspace, name, PASSWORD, "admin")
    token = api_tokens.create_token(workspace, "two", "a script")
    login = logins.log_in(workspace, "two", PASSWORD, HERE)
    with suppress(InputError):
        logins.log_in(workspace, "mistyped-password", "", HERE)
    with workspace.database.read() as connection:
        every = (tables.accounts, tables.api_tokens, tables.logins, tables.login_attempts)
        stored = str([tuple(row) for table in every for row in connection.execute(select(table))])
    assert "a script" in stored
    assert not [secret for secret in (PASSWORD, token[-40:], login, "mistyped-password") if secret in stored]

    assert (
        api_tokens.account_of_token(workspace, token) == logins.account_of_login(workspace, login) is not None
    )
    users.remove_account(workspace, "two")
    users.add_account(workspace, "two", PASSWORD, "admin")
    assert api_tokens.account_of_token(workspace, token) is logins.account_of_login(workspace, login) is None


def test_parallel_guesses_gain_nothing_and_do_not_shut_the_owner_out(each_empty_workspace):
    workspace = each_empty_workspace
    users.add_first_admin(workspace, "one", PASSWORD)
    outcomes = at_once(lambda guess: logins.log_in(workspace, "ONE", guess, HERE), "abcdefghij")
    assert outcomes.count(InputError) == outcomes.count(logins.ThrottledError) == 5
    with pytest.raises(logins.ThrottledError):
        logins.log_in(workspace, "one", PASSWORD, HERE)
    assert logins.log_in(workspace, "one", PASSWORD, "192.0.2.2")


@pytest.mark.parametrize(
    ("attempt", "allowed"),
    [(lambda n: ("one", f"192.0.2.{n}"), 25), (lambda n: (f"name{n}", HERE), 100)],
    ids=["many addresses", "many names"],
)
def test_spread_out_guesses_are_throttled_for_a_while(empty_workspace, monkeypatch, attempt, allowed):
    def guess(number):
        name, address = attempt(number)
        with pytest.raises(LexdbError) as failure:
            logins.log_in(empty_workspace, name, "wrong", address)
        return failure.type

    assert [guess(number) for number in range(allowed + 1)] == [InputError] * allowed + [
        logins.ThrottledError
    ]
    later = time.time() + logins.THROTTLE_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    assert guess(0) is InputError


def test_a_login_expires(empty_workspace, monkeypatch):
    users.add_first_admin(empty_workspace, "one", PASSWORD)
    login = logins.log_in(empty_workspace, "one", PASSWORD, HERE)
    later = time.time() + logins.LOGIN_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    assert logins.account_of_login(empty_workspace, login) is None


def test_case_and_composition_do_not_matter_in_a_name(empty_workspace):
    users.add_first_admin(empty_workspace, "Éditrice", PASSWORD)
    name, password = (unicodedata.normalize("NFD", text) for text in (" éditrice ", PASSWORD))
    assert logins.log_in(empty_workspace, name, password, HERE)
    with pytest.raises(ConflictError, match="Éditrice"):
        users.add_account(empty_workspace, name, PASSWORD, "reader")


@pytest.mark.parametrize(
    ("name", "password", "role", "cause"),
    [
        *[(name, PASSWORD, "admin", "name") for name in ("", "a b", "a/b", "..", "=a", "a\x1b", "a" * 65)],
        *[("one", password, "admin", "password") for password in ("short", "a" * 1001, "\udc80" * 12)],
        ("one", PASSWORD, "owner", "role"),
        ("one", PASSWORD, "reader", "first account"),
    ],
)
def test_an_unusable_account_is_refused(empty_workspace, name, password, role, cause):
    with pytest.raises(LexdbError, match=cause):
        users.add_account(empty_workspace, name, password, role)
    assert not users.has_accounts(empty_workspace)


def test_each_home_has_its_own_lasting_private_key(empty_workspace):
    settings = empty_workspace.settings
    [key] = set(at_once(lambda _: credentials.secret_key(settings), "abcd"))
    path = settings.home / "secret-key"
    assert path.stat().st_mode & 0o777 == 0o600
    path.unlink()
    assert credentials.secret_key(settings) != key


def test_the_user_command(empty_workspace):
    def user(*arguments, input=None, status=0):
        environment = {"LEXDB_HOME": str(empty_workspace.settings.home)}
        result = CliRunner().invoke(main, ["user", *arguments], input, environment, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    assert "as admin" in user("add", "one", input=f"{PASSWORD}\n").stderr
    assert "as reader" in user("add", "two", input=PASSWORD).stderr
    assert "characters" in user("add", "three", input="", status=1).stderr
    user("role", "two", "Editor")
    assert [line.split()[:2] for line in user("list").stdout.splitlines()[1:]] == [
        ["two", "editor"],
        ["one", "admin"],
    ]
    user("password", "two", input="\ufeffanother password\r\n")
    assert logins.log_in(empty_workspace, "two", "another password", HERE)

    token = user("token", "two", "--label", "nightly").stdout.strip()
    assert api_tokens.account_of_token(empty_workspace, token).role == "editor"
    number, *_, label = user("tokens", "two").stdout.splitlines()[1].split()
    assert label == "nightly"
    user("revoke", number)
    assert api_tokens.account_of_token(empty_workspace, token) is None

    user("remove", "two")
    assert "No account" in user("token", "two", status=1).stderr
    assert "last admin" in user("remove", "one", status=1).stderr
