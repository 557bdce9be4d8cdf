"""Managing everyone's accounts and tokens."""

from functools import partial

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import InputError
from lexdb.services.accounts import api_tokens, users
from lexdb.services.paging import every_item
from lexdb.web.http.access import current_user, has_role, needs
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.pages.forms import done, field, new_password, on_failure
from lexdb.web.pages.templating import HeaderLink

blueprint = Blueprint("admin", __name__, url_prefix="/admin")
header_link = HeaderLink("Admin", "admin.index", 90, lambda: has_role("admin"))


@blueprint.get("")
@needs("admin")
@takes(cursor=int)
def index() -> str:
    found = users.list_accounts(workspace(), cursor=request.args.get("cursor", type=int))
    return render_template("admin/accounts.html", accounts=found)


@blueprint.post("/accounts")
@needs("admin")
@on_failure(index)
def add() -> ResponseReturnValue:
    account = users.add_account(workspace(), field("name"), new_password(), field("role"))
    return _done(f"Added {account.name} as {account.role}.")


@blueprint.get("/accounts/<name>")
@needs("admin")
def show(name: str) -> str:
    return render_template("admin/account.html", account=users.get_account(workspace(), name))


def _same_account() -> str:
    return show((request.view_args or {})["name"])


@blueprint.post("/accounts/<name>/role")
@needs("admin")
@on_failure(_same_account)
def role(name: str) -> ResponseReturnValue:
    account = users.get_account(workspace(), name)
    users.set_role(workspace(), name, field("role"))
    is_stepping_down = account == current_user() and field("role") != "admin"
    message = f"The role of {account.name} is now {field('role')}."
    return _done(message, "account.index" if is_stepping_down else ".index")


@blueprint.post("/accounts/<name>/password")
@needs("admin")
@on_failure(_same_account)
def password(name: str) -> ResponseReturnValue:
    account = users.get_account(workspace(), name)
    if account == current_user():
        raise InputError("Change your own password on your account page, which asks for the present one.")
    users.set_password(workspace(), name, new_password())
    return _done(f"Set the password of {account.name}, who is now logged out.")


@blueprint.post("/accounts/<name>/remove")
@needs("admin")
@on_failure(_same_account)
def remove(name: str) -> ResponseReturnValue:
    users.remove_account(workspace(), name)
    return _done(f"Removed {name}.")


@blueprint.get("/tokens")
@needs("admin")
@takes(cursor=int)
def tokens() -> str:
    return render_template(
        "admin/tokens.html",
        tokens=api_tokens.list_tokens(workspace(), cursor=request.args.get("cursor", type=int)),
        names=sorted(each.name for each in every_item(partial(users.list_accounts, workspace()))),
    )


@blueprint.post("/tokens")
@needs("admin")
@on_failure(tokens)
def add_token() -> ResponseReturnValue:
    flash(api_tokens.create_token(workspace(), field("name"), field("label")), "token")
    return redirect(url_for(".tokens"), 303)


@blueprint.post("/tokens/<int:token_id>/revoke")
@needs("admin")
@on_failure(tokens)
def revoke(token_id: int) -> ResponseReturnValue:
    api_tokens.revoke_token(workspace(), token_id)
    return _done("The token is revoked.", ".tokens")


def _done(message: str, endpoint: str = ".index") -> ResponseReturnValue:
    return done(message, url_for(endpoint))
