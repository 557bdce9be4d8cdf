"""A user's own password and tokens."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import NotFoundError
from lexdb.services.accounts.api_tokens import create_token, list_tokens, revoke_token
from lexdb.services.accounts.logins import check_password
from lexdb.services.accounts.roles import Account
from lexdb.services.accounts.users import set_password
from lexdb.web.http.access import current_user, needs
from lexdb.web.http.authentication import log_in
from lexdb.web.http.context import workspace
from lexdb.web.http.exposure import client_address
from lexdb.web.http.parameters import takes
from lexdb.web.pages.forms import field, new_password, on_failure

blueprint = Blueprint("account", __name__, url_prefix="/account")


@blueprint.get("")
@takes(cursor=int)
def index() -> str:
    tokens = list_tokens(workspace(), owner=_me(), cursor=request.args.get("cursor", type=int))
    return render_template("account/index.html", tokens=tokens)


@blueprint.post("/password")
@needs("reader")
@on_failure(index)
def password() -> ResponseReturnValue:
    check_password(workspace(), _me().name, field("password"), client_address())
    set_password(workspace(), _me().name, new_password())
    log_in(_me().name, new_password())
    flash("Your password is changed, and you are logged out everywhere else.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/tokens")
@needs("reader")
@on_failure(index)
def add_token() -> ResponseReturnValue:
    flash(create_token(workspace(), _me().name, field("label")), "token")
    return redirect(url_for(".index"), 303)


@blueprint.post("/tokens/<int:token_id>/revoke")
@needs("reader")
@on_failure(index)
def revoke(token_id: int) -> ResponseReturnValue:
    revoke_token(workspace(), token_id, owner=_me())
    flash("The token is revoked.")
    return redirect(url_for(".index"), 303)


def _me() -> Account:
    if account := current_user():
        return account
    raise NotFoundError("This server has no accounts, and needs no login or token.")
