"""The manual's links lead somewhere, and it lists every page and route."""

import re
from pathlib import Path

import pytest

from lexdb.web.app import create_app

ROOT = Path(__file__).resolve().parents[2]
DOCS = sorted((ROOT / "docs").rglob("*.md"))


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)$", re.sub(r"\]\([^)]*\)", "]", prose(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def relative_links(page):
    for link in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        if "://" not in link:
            path, _, anchor = link.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", [ROOT / "README.md", *DOCS], ids=lambda page: page.name)
def test_relative_links_resolve(page):
    broken = [
        f"{target.name}#{anchor}"
        for target, anchor in relative_links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken


def test_the_readme_links_to_every_page():
    assert set(DOCS) <= {target for target, _ in relative_links(ROOT / "README.md")}


def test_the_api_page_lists_every_route_and_no_other(empty_workspace):
    page = prose(ROOT / "docs/reference/api.md")
    listed = {
        (method, re.sub(r"[A-Z]+", "*", path))
        for method, path in re.findall(r"^\| `([A-Z]+) (/\S+)` \|", page, re.MULTILINE)
    }
    served = {
        (method, re.sub(r"<[^>]+>", "*", rule.rule.removeprefix("/api/v1")))
        for rule in create_app(empty_workspace).url_map.iter_rules()
        if rule.rule.startswith("/api/v1/")
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert listed == served - {("GET", "/openapi.json")}
