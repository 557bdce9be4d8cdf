"""Logging in and out, and creating the first admin."""

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.services.accounts.credentials import is_admin_code
from lexdb.services.accounts.users import add_first_admin, has_accounts
from lexdb.web.http import authentication
from lexdb.web.http.access import has_role, needs
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.pages.forms import field, new_password, on_failure

blueprint = Blueprint("login", __name__)


@blueprint.route("/login", methods=["GET", "POST"])
@needs(None)
@on_failure(lambda: render_template("account/login.html"))
@takes(next=str)
def log_in() -> ResponseReturnValue:
    if not has_accounts(workspace()):
        if not g.is_open:
            return render_template("account/no_admin.html")
    elif request.method == "POST":
        authentication.log_in(field("name"), field("password"))
    elif not has_role("reader"):
        return render_template("account/login.html")
    return redirect(authentication.local_url(request.args.get("next")), 303)


@blueprint.post("/logout")
@needs("reader")
def log_out() -> ResponseReturnValue:
    authentication.log_out()
    return redirect(url_for(".log_in"), 303)


@blueprint.route("/welcome", methods=["GET", "POST"])
@needs(None)
@on_failure(lambda: render_template("account/welcome.html"))
@takes(code=str)
def welcome() -> ResponseReturnValue:
    if has_accounts(workspace()):
        abort(403, "The admin has already been created, so this link no longer works. Log in instead.")
    if not g.is_open and not is_admin_code(workspace().settings, request.args.get("code", "")):
        abort(403, "This link is incomplete or out of date. Use the one that the server printed last.")
    if request.method != "POST":
        return render_template("account/welcome.html")
    add_first_admin(workspace(), field("name"), new_password())
    authentication.log_in(field("name"), new_password())
    return redirect(url_for("admin.index"), 303)
