import re

import pytest

from lexdb.services.accounts import api_tokens, users
from lexdb.services.accounts.credentials import admin_code
from lexdb.web.app import create_app
from tests.support.accounts import PASSWORD, new_password

LOGIN = {"name": "reader", "password": PASSWORD}


def is_in(client, **request):
    return client.get("/api/v1/jobs", **request).status_code == 200


def shown_token(reply):
    return {"Authorization": "Bearer " + re.search(r"lexdb_\w{64}", reply.text)[0]}


def test_the_link_creates_the_admin_once(empty_workspace):
    app = create_app(empty_workspace, ["0.0.0.0"])
    app.config["READY"] = True
    client, link = app.test_client(), f"/welcome?code={admin_code(empty_workspace.settings)}"
    form = {"name": "first", **new_password()}
    for wrong in ("/welcome", "/welcome?code=é", link[:-1]):
        assert client.post(wrong, data=form).status_code == 403
    assert "differ" in client.post(link, data={**form, "repeated_password": "x"}).text
    assert "(you)" in client.post(link, data=form, follow_redirects=True).text
    assert app.test_client().post(link, data={**form, "name": "second"}).status_code == 403
    assert not link.endswith(admin_code(empty_workspace.settings))


def test_a_login_returns_to_the_page_that_was_asked_for(app, tokens):
    client = app.test_client()
    for page in ("/senses/bank%251:14:00::?lang=eng&q=a%20b%26c", "/words/caf%C3%A9%20noir"):
        back = client.post(client.get(page).location, data=LOGIN).location
        assert back.replace("%3A", ":") == page
        client.post("/logout")


def test_a_login_never_leads_to_another_site(app, tokens):
    for target in (
        "https://other.example",
        "//other.example",
        "/\\other.example",
        "/\t/other.example",
        "a:b",
    ):
        assert app.test_client().post("/login", query_string={"next": target}, data=LOGIN).location == "/"


def test_wrong_logins_look_alike_and_are_throttled(app, tokens):
    def attempt(name, address):
        headers = {"X-Forwarded-For": f"198.51.100.1, {address}"}
        return app.test_client().post("/login", data={"name": name, "password": "wrong"}, headers=headers)

    assert attempt("nobody", "192.0.2.1").text == attempt("reader", "192.0.2.1").text.replace(
        "reader", "nobody"
    )
    assert [attempt("reader", "192.0.2.1").status_code for _ in range(5)] == [400] * 4 + [429]
    assert 0 < int(attempt("reader", "192.0.2.1").headers["Retry-After"]) <= 600
    assert attempt("reader", "192.0.2.2").status_code == 400


def test_a_visitor_cannot_send_a_large_form(app, tokens):
    reply = app.test_client().post("/login", data={"name": "a" * 100_000}, content_type="multipart/form-data")
    assert reply.status_code == 413


@pytest.mark.parametrize("headers", [{}, {"Origin": "https://localhost"}, {"X-Forwarded-Proto": "https"}])
def test_the_cookie_is_hidden_from_scripts_and_from_plain_http(app, tokens, headers):
    cookie = app.test_client().post("/login", data=LOGIN, headers=headers).headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie
    assert ("; Secure" in cookie) == bool(headers)


def test_logging_out_ends_a_copy_of_the_cookie_too(app, logged_in):
    client, copy, name = logged_in("reader"), app.test_client(), app.config["SESSION_COOKIE_NAME"]
    copy.set_cookie(name, client.get_cookie(name).value)
    assert is_in(copy)
    client.post("/logout")
    assert not is_in(copy)


def test_changing_a_password_ends_the_other_logins(logged_in):
    here, there = logged_in("reader"), logged_in("reader")
    form = new_password("another password")
    assert here.post("/account/password", data={**form, "password": "wrong"}).status_code == 400
    assert is_in(there)
    assert here.post("/account/password", data={**form, "password": PASSWORD}).status_code == 303
    assert (is_in(here), is_in(there)) == (True, False)
    assert is_in(logged_in("reader", "another password"))


def test_users_make_and_revoke_only_their_own_tokens(app, logged_in, empty_workspace):
    reader = logged_in("reader")
    headers = shown_token(
        reader.post("/account/tokens", data={"label": "<b>mine</b>"}, follow_redirects=True)
    )
    assert is_in(app.test_client(), headers=headers)
    page = reader.get("/account").text
    assert "&lt;b&gt;mine" in page
    assert "lexdb_" not in page

    revoke = f"/account/tokens/{api_tokens.list_tokens(empty_workspace).items[0].id}/revoke"
    assert "mine" not in logged_in("editor").get("/account").text
    assert logged_in("editor").post(revoke).status_code == 404
    assert reader.post(revoke).status_code == 303
    assert not is_in(app.test_client(), headers=headers)


def test_an_admin_manages_an_account_and_each_change_holds_at_once(app, logged_in, empty_workspace):
    admin = logged_in("admin")
    admin.post("/admin/accounts", data={"name": "new@example.org", "role": "editor", **new_password()})
    page, new = "/admin/accounts/new@example.org", logged_in("new@example.org")
    headers = shown_token(
        admin.post(
            "/admin/tokens", data={"name": "new@example.org", "label": "theirs"}, follow_redirects=True
        )
    )
    assert new.delete("/api/v1/documents/1").status_code == 404

    admin.post(f"{page}/role", data={"role": "reader"})
    assert new.delete("/api/v1/documents/1").status_code == 403
    assert new.delete("/api/v1/documents/1", headers=headers).status_code == 403

    admin.post(f"{page}/password", data=new_password("another password"))
    assert not is_in(new)
    new = logged_in("new@example.org", "another password")

    admin.post(f"{page}/remove")
    assert (is_in(new), is_in(new, headers=headers)) == (False, False)

    refusal = admin.post("/admin/accounts/admin/remove")
    assert (refusal.status_code, "last admin" in refusal.text) == (409, True)
    assert admin.post("/admin/accounts/admin/password", data=new_password()).status_code == 400
    assert len(users.list_accounts(empty_workspace).items) == 3
