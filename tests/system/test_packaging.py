"""setuptools silently leaves out whatever pyproject.toml does not list."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
SETUPTOOLS = PROJECT["tool"]["setuptools"]
# Alembic reads this only to write a new migration, in a checkout.
NOT_SHIPPED = {ROOT / "migrations" / "script.py.mako"}


def source_files():
    for top in SETUPTOOLS["package-dir"].values():
        for path in (ROOT / top).rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith("."):
                yield path


def folder_of(package):
    return ROOT.joinpath(*package.split(".")).resolve()


def test_the_package_list_names_exactly_the_folders_with_python_files():
    listed = {folder_of(package) for package in SETUPTOOLS["packages"]}
    assert listed == {path.parent for path in source_files() if path.suffix == ".py"}


def test_every_other_source_file_is_package_data():
    shipped = {
        path
        for package, patterns in SETUPTOOLS["package-data"].items()
        for pattern in patterns
        for path in folder_of(package).glob(pattern)
    }
    assert {path for path in source_files() if path.suffix != ".py"} - shipped == NOT_SHIPPED


def test_only_the_name_lexdb_is_installed():
    assert {package.split(".")[0] for package in SETUPTOOLS["packages"]} == {"lexdb"}


def test_the_image_is_built_from_all_of_the_package():
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    admitted = {rule.removeprefix("!") for rule in rules if rule.startswith("!")}
    needed = {"pyproject.toml", "LICENSE", PROJECT["project"]["readme"], *SETUPTOOLS["package-dir"].values()}
    assert admitted == needed
