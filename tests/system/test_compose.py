import json
import re
import signal
import uuid
from contextlib import ExitStack

import pytest
import redis
import requests

from tests.support.accounts import new_password
from tests.support.compose import NativeStack, validated_services
from tests.support.system import free_port, require_program, wait_for

TEXTS = {
    "bank.txt": "She paid the cheque into the bank.\r\n\r\nThey fished from the river bank, near a café.",
    "long.txt": "".join(
        f"On day {day} the old plant closed and its workers gave up.\n\n" for day in range(300)
    ),
}


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    return validated_services(tmp_path_factory.mktemp("compose"))


def test_only_the_web_port_is_published_and_only_on_loopback(services):
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    (port,) = services["web"]["ports"]
    assert (port["host_ip"] if isinstance(port, dict) else port.split(":")[0]) == "127.0.0.1"


def test_each_lasting_service_has_a_health_check(services):
    for name in ("postgres", "redis", "web", "worker"):
        assert services[name]["healthcheck"]["test"]
        assert services[name]["restart"] == "unless-stopped"


def test_each_installation_makes_its_own_password_and_keeps_it(services, tmp_path_factory):
    def password_after_start(folder):
        assert NativeStack(services, {"/secrets": folder}).run("password").returncode == 0
        assert {path.stat().st_mode & 0o777 for path in folder.iterdir()} == {0o600}
        return (folder / "password").read_text()

    one, other = tmp_path_factory.mktemp("secrets"), tmp_path_factory.mktemp("secrets")
    assert password_after_start(one) == password_after_start(one) != password_after_start(other)


@pytest.fixture
def stack(services, fresh_postgres_workspace, postgres, tmp_path):
    """The stack up to `setup`, on a database and a Redis that accept only the generated passwords."""
    require_program("redis-server")
    redis_port = free_port()
    require_program("pg_isready")
    created = services["postgres"]["environment"]
    role = f"compose_{uuid.uuid4().hex}"
    database = fresh_postgres_workspace.database.engine.url.database
    stack = NativeStack(
        services,
        {
            f"{created['POSTGRES_USER']}@postgres:5432/{created['POSTGRES_DB']}": (
                f"{role}@127.0.0.1:{postgres.port}/{database}"
            ),
            "redis:6379": f"127.0.0.1:{redis_port}",
            "docker-entrypoint.sh redis-server": "redis-server --bind 127.0.0.1",
            "0.0.0.0": "127.0.0.1",
            "5432": postgres.port,
            "6379": redis_port,
            "8000": free_port(),
            "/data": fresh_postgres_workspace.settings.home,
            "/cache": fresh_postgres_workspace.settings.cache,
            "/secrets": tmp_path,
        },
    )
    assert stack.run("password").returncode == 0
    password = (tmp_path / created["POSTGRES_PASSWORD_FILE"].removeprefix("/secrets/")).read_text().strip()
    postgres.execute(f"CREATE ROLE {role} LOGIN SUPERUSER PASSWORD '{password}'")
    with stack.start("redis"):
        wait_for(lambda: stack.is_healthy("redis"), "Redis")
        yield stack


def test_the_stack_stores_the_tags_that_lexdb_tag_prints(stack, run_cli, tmp_path):
    api = f"http://localhost:{stack.places['8000']}/api/v1"

    admin = requests.Session()

    def get(route):
        reply = admin.get(f"{api}/{route}", timeout=60)
        assert reply.status_code == 200, reply.text
        return reply

    assert stack.is_healthy("postgres")
    with redis.Redis("127.0.0.1", stack.places["6379"]) as stranger, pytest.raises(redis.AuthenticationError):
        stranger.ping()
    setup = stack.run("setup")
    assert setup.returncode == 0, setup.stderr
    assert not stack.is_healthy("web")

    with ExitStack() as running:
        web = running.enter_context(stack.start("web"))
        wait_for(lambda: stack.is_healthy("web"), "the web service")
        wait_for(lambda: "lexdb is ready" in web.output, "the link")
        assert requests.get(f"{api}/jobs", timeout=60).status_code == 401
        link = re.search(r"http\S+/welcome\S+", web.output)[0]
        assert admin.post(link, {"name": "first", **new_password()}, timeout=60).status_code == 200
        files = [("file", (name, text.encode())) for name, text in TEXTS.items()]
        upload = admin.post(f"{api}/documents", files=files, timeout=60).json()
        job = f"jobs/{upload['job']['id']}"
        assert get(job).json()["state"] == "queued"
        assert not stack.is_healthy("worker")

        worker = running.enter_context(stack.start("worker"))
        wait_for(lambda: get(job).json()["state"] not in ("queued", "running"), "the job")
        assert get(job).json().items() >= {"state": "done", "done": 2, "failed": 0}.items()
        assert stack.is_healthy("worker")
        exported = "".join(
            get(f"documents/{each['id']}/export?format=jsonl").text for each in upload["documents"]
        )

        for service in (worker, web):
            service.process.send_signal(signal.SIGTERM)
            assert service.process.wait(timeout=30) == 0
            assert '"level"' not in service.output  # as it would if the broker refused the password

    for name, text in TEXTS.items():
        (tmp_path / name).write_bytes(text.encode())
    printed = run_cli("tag", *TEXTS, "--format", "jsonl", cwd=tmp_path).stdout
    tags = [json.loads(line) for line in printed.splitlines()]
    assert {tag["document"] for tag in tags} == set(TEXTS)
    ids = {each["name"]: each["id"] for each in upload["documents"]}
    unchecked = {"metadata": {}} | dict.fromkeys(("original_sense_key", "author", "checked"))
    assert [json.loads(line) for line in exported.splitlines()] == [
        tag | unchecked | {"document_id": ids[tag["document"]]} for tag in tags
    ]
