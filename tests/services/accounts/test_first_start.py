import re
from dataclasses import replace

import requests

from tests.support.accounts import PASSWORD
from tests.support.system import wait_for


def test_the_printed_link_leads_to_a_working_site(start_server, fresh_workspace, page):
    settings = replace(fresh_workspace.settings, trusted_hosts=("words.example",))
    server = start_server(settings, "--workers", "0")
    wait_for(lambda: "lexdb is ready" in server.output, "the link", 300)
    page.set_default_timeout(120_000)
    refused = []
    page.on("console", lambda message: "Content Security" in message.text and refused.append(message.text))

    page.goto(re.search(r"http\S+/welcome\S+", server.output)[0])
    page.fill("[name=name]", "first")
    page.fill("[name=new_password]", PASSWORD)
    page.fill("[name=repeated_password]", PASSWORD)
    page.get_by_role("button", name="Create the admin").click()

    page.get_by_role("link", name="Tokens", exact=True).click()
    page.fill("[name=label]", "a script")
    page.get_by_role("button", name="Make the token").click()
    headers = {"Authorization": f"Bearer {page.inner_text('#new-token')}"}
    assert requests.get(f"{server.url}/api/v1/jobs", headers=headers, timeout=60).status_code == 200

    page.goto(f"{server.url}/docs")
    page.locator("summary").filter(has=page.get_by_text("/api/v1/tag", exact=True)).click()
    form = page.locator("details[open] form")
    form.locator("[name=text]").fill("A river.")
    form.locator("[name=method]").fill("first-sense")
    form.get_by_role("button", name="Send").click()
    form.get_by_text('"lemma": "river"').wait_for()

    page.get_by_label("Account of first").click()
    page.get_by_role("button", name="Log out").click()
    page.get_by_role("heading", name="Log in").wait_for()
    assert not refused
