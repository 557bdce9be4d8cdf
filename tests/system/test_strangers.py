"""Who gets into a server that listens on loopback."""

import os
import re
import socket
import subprocess
from ipaddress import ip_address
from pathlib import Path

import pytest
import requests

from lexdb.services.accounts.users import add_account
from lexdb.web.app import create_app
from lexdb.web.http import peers
from tests.support.accounts import PASSWORD
from tests.support.nginx import nginx_with_tls
from tests.support.processes import served_here
from tests.support.system import require_program

GUIDE = Path(__file__).parents[2] / "docs/guide/sharing.md"


@pytest.fixture
def url(tiny_workspace):
    with served_here(create_app(tiny_workspace)) as url:
        yield url


def curl(url, user=None):
    command = [require_program("curl"), "-q", "-s", "--noproxy", "*", "-o", os.devnull, "-w", "%{http_code}"]
    return int(subprocess.check_output([*command, url], user=user, cwd="/"))


def test_plain_curl_gets_in_but_not_as_another_user(url, monkeypatch):
    assert curl(f"{url}/api/v1/jobs") == 200
    if os.geteuid() == 0:
        stranger = "nobody"
    else:  # only root can be someone else, so the server takes itself for root
        stranger = None
        monkeypatch.setattr(os, "geteuid", lambda: 0)
    assert [curl(url + path, stranger) for path in ("/api/v1/jobs", "/welcome", "/healthz")] == [
        401,
        403,
        200,
    ]


@pytest.mark.parametrize("look", [peers._in_the_kernels_table, peers._among_own_processes])
def test_a_socket_is_ours_only_while_we_hold_it(look):
    with socket.create_server(("127.0.0.1", 0)) as server:
        with socket.create_connection(server.getsockname()) as client:
            ports = client.getsockname()[1], server.getsockname()[1]
            assert look(ip_address("127.0.0.1"), *ports)
            assert not look(ip_address("127.0.0.2"), *ports)
        assert not look(ip_address("127.0.0.1"), *ports)


def test_a_bare_proxy_opens_nothing(url):
    # HTTP/1.1 is the default from nginx 1.29.7.
    with nginx_with_tls(f"location / {{ proxy_pass {url}; proxy_http_version 1.1; }}") as (outside, trusted):
        replies = [requests.get(outside + path, verify=trusted) for path in ("/api/v1/jobs", "/welcome", "/")]
    assert [reply.status_code for reply in replies[:2]] == [401, 403]
    assert "No admin yet" in replies[2].text


def test_logins_behind_nginx_as_the_guide_sets_it_up(url, tiny_workspace, browser):
    add_account(tiny_workspace, "first", PASSWORD, "admin")
    location = re.search(r"```nginx\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
    with (
        nginx_with_tls(location.replace("http://127.0.0.1:8000", url)) as (outside, trusted),
        browser.new_context(ignore_https_errors=True) as context,
    ):
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.goto(f"{outside}/jobs")
        page.fill("[name=name]", "first")
        page.fill("[name=password]", PASSWORD)
        page.get_by_role("button", name="Log in").click()
        page.wait_for_url(f"{outside}/jobs")
        [cookie] = [each for each in context.cookies() if re.fullmatch(r"lexdb-\w{8}", each["name"])]
        assert (cookie["secure"], cookie["httpOnly"]) == (True, True)

        def upload(**headers):
            files, cookies = {"file": ("a.txt", "A river.")}, {cookie["name"]: cookie["value"]}
            route = f"{outside}/api/v1/documents"
            return requests.post(route, files=files, cookies=cookies, headers=headers, verify=trusted)

        assert upload(Origin="https://elsewhere.example").status_code == 403
        assert upload(Origin=outside).status_code == 202

        page.get_by_label("Account of first").click()
        page.get_by_role("button", name="Log out").click()
        page.get_by_role("heading", name="Log in").wait_for()
        assert upload().status_code == 401
