"""The manual's links lead somewhere, the code that it names exists, and its generated pages are current."""

import multiprocessing
import pkgutil
import re
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from docs import generate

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


@pytest.fixture(scope="module")
def new_process():
    """Here, click keeps the help option of a command that another test has run by itself."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.mark.parametrize("page", generate.PAGES, ids=lambda page: page.name)
@pytest.mark.slow
def test_the_generated_pages_are_current(page, new_process):
    current = new_process.submit(generate.render, page).result()
    assert page.read_text(encoding="utf-8") == current, "Run `python -m docs.generate`."


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_the_files_and_modules_that_a_page_names_exist(page):
    text = page.read_text(encoding="utf-8")
    paths = re.findall(r"[` ]((?:benchmarks|lexdb|migrations|tests|web|workers)/[a-z_/.]*)[`\s]", text)
    assert not [path for path in paths if not (ROOT / path).exists()]
    packages = "db|formats|lang|services|text|web|workers|wsd"
    for name in re.findall(rf"`(?:lexdb\.)?((?:{packages})\.[\w.]+)[`(]", text):
        pkgutil.resolve_name(f"lexdb.{name}")
