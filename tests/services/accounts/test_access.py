"""These walk the URL map, so they cover a route from the day it is added."""

from contextlib import closing
from dataclasses import replace

import pytest

from lexdb.services.accounts.users import add_account
from lexdb.services.workspace import Workspace
from lexdb.web.app import create_app
from tests.support.accounts import PASSWORD
from tests.support.run import settings_for

OPEN_TO_VISITORS = {"static", "health.check", "login.log_in", "login.welcome"}
# Besides reading, a reader may use their own account, and tag text that is not stored.
READERS_MAY_POST = ("/account/", "/logout", "/try", "/api/v1/tag", "/api/v1/translate", "/api/v1/compare")
READERS_MAY_POST += ("/samples/1/answers/", "/api/v1/samples/1/answers/")  # as a sample's annotator
READERS_MAY_POST += ("/api/model", "/repair", "/api/v1/repair")


def routes(app):
    urls = app.url_map.bind("localhost")
    for rule in app.url_map.iter_rules():
        if rule.endpoint in OPEN_TO_VISITORS:
            continue
        # A converter with a fixed list of choices has `items`.
        values = {name: min(getattr(kind, "items", ["1"])) for name, kind in rule._converters.items()}
        path = rule.build(values)[1]
        for method in sorted(rule.methods):
            assert urls.test(path, method)
            yield method, path


def assert_all_closed(app, **request):
    walked = list(routes(app))
    assert {("GET", "/"), ("POST", "/api/v1/documents"), ("GET", "/api/v1/openapi.json")} <= set(walked)
    for method, path in [*walked, ("GET", "/missing")]:
        reply = app.test_client().open(path, method=method, **request)
        if path.startswith("/api/"):
            assert (reply.status_code, reply.headers["WWW-Authenticate"]) == (401, "Bearer"), (method, path)
        else:
            assert (reply.status_code, reply.location.partition("?")[0]) == (303, "/login"), (method, path)


@pytest.mark.slow
def test_an_account_made_while_the_server_runs_closes_every_route(app, empty_workspace):
    assert app.test_client().get("/api/v1/jobs").status_code == 200
    with closing(Workspace(empty_workspace.settings)) as elsewhere:
        add_account(elsewhere, "first", PASSWORD, "admin")
    assert_all_closed(app)
    assert_all_closed(app, headers={"Authorization": "Bearer lexdb_unknown"})


def test_listening_elsewhere_closes_every_route_even_before_set_up(tmp_path):
    with closing(Workspace(settings_for(tmp_path))) as workspace:
        app = create_app(workspace, ["0.0.0.0"])
        assert_all_closed(app)
        assert "lexdb user add" in app.test_client().get("/login").text
        assert app.test_client().get("/healthz").status_code == 503
        assert app.test_client().get("/static/css/base.css").status_code == 200


@pytest.mark.parametrize(
    ("hosts", "settings", "status"),
    [
        (["127.0.0.1", "::1", "localhost"], {"trusted_hosts": ("localhost",)}, 200),
        (["::"], {}, 401),
        ([""], {}, 401),
        ([], {"trusted_hosts": ("words.example",)}, 401),
        ([], {"url": "http://localhost:9000"}, 401),
    ],
)
def test_only_loopback_settings_leave_it_open(empty_workspace, hosts, settings, status):
    empty_workspace.settings = replace(empty_workspace.settings, **settings)
    app = create_app(empty_workspace, hosts)
    app.config["READY"] = True
    assert app.test_client().get("/api/v1/jobs").status_code == status


def test_a_request_from_elsewhere_or_through_a_proxy_needs_a_login(app):
    def status(path="/api/v1/jobs", **environ):
        return app.test_client().get(path, environ_overrides=environ).status_code

    for address in ("127.0.0.1", "::1", "::ffff:127.0.0.1"):
        assert status(REMOTE_ADDR=address) == 200
    for environ in (
        {"REMOTE_ADDR": "192.0.2.7"},
        {"REMOTE_ADDR": ""},
        {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
        {"HTTP_FORWARDED": "for=192.0.2.7"},
        {"SERVER_PROTOCOL": "HTTP/1.0"},
    ):
        assert (status(**environ), status("/welcome", **environ)) == (401, 403), environ


def test_a_database_that_is_down_opens_nothing(tmp_path):
    with closing(Workspace(settings_for(tmp_path, f"sqlite:///{tmp_path}/gone/lexdb.sqlite3"))) as workspace:
        client = create_app(workspace).test_client()
        assert [client.get(path).status_code for path in ("/", "/login", "/api/v1/openapi.json")] == [503] * 3


def test_readers_cannot_write_and_only_admins_administer(app, tokens):
    client = app.test_client()
    for method, path in routes(app):
        if path.startswith("/admin"):
            refused = ["reader", "editor"]
        elif method in ("GET", "HEAD", "OPTIONS") or path.startswith(READERS_MAY_POST):
            refused = []
        else:
            refused = ["reader"]
        for role in refused:
            assert client.open(path, method=method, headers=tokens[role]).status_code == 403, (method, path)


def test_each_role_gets_through_to_what_it_may_do(app, tokens):
    client = app.test_client()
    assert client.get("/api/v1/jobs", headers=tokens["reader"]).status_code == 200
    assert client.post("/api/v1/tag", json={}, headers=tokens["reader"]).status_code == 422
    assert client.delete("/api/v1/documents/1", headers=tokens["editor"]).status_code == 404
    assert client.get("/admin", headers=tokens["admin"]).status_code == 200


def test_a_reader_is_shown_no_form_that_they_cannot_send(logged_in):
    assert 'type="file"' in logged_in("editor").get("/documents").text
    page = logged_in("reader").get("/documents")
    assert 'type="file"' not in page.text
    assert 'href="/admin"' not in page.text
    assert page.headers["Cache-Control"] == "no-store"
