import pytest

from lexdb.services.accounts.api_tokens import create_token
from lexdb.services.accounts.users import add_account
from lexdb.web.app import create_app
from tests.support.accounts import PASSWORD


@pytest.fixture
def app(empty_workspace):
    """With no accounts. Access is decided without any resource, so none is loaded."""
    app = create_app(empty_workspace)
    app.config["READY"] = True
    return app


@pytest.fixture
def tokens(empty_workspace):
    """Adds an account named after each role, and gives the headers that act as it."""
    headers = {}
    for role in ("admin", "editor", "reader"):
        add_account(empty_workspace, role, PASSWORD, role)
        headers[role] = {"Authorization": f"Bearer {create_token(empty_workspace, role, 'test')}"}
    return headers


@pytest.fixture
def logged_in(app, tokens):
    def log_in(name, password=PASSWORD):
        client = app.test_client()
        assert client.post("/login", data={"name": name, "password": password}).status_code == 303
        return client

    return log_in
