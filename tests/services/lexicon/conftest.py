import pytest

from lexdb.web.app import create_app


@pytest.fixture(scope="module")
def client(workspace):
    return create_app(workspace).test_client()
