"""Writes the reference pages that follow from the code. Run `python -m docs.generate`."""

import inspect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from sqlalchemy import Column, Table, UniqueConstraint

from lexdb.cli import main
from lexdb.db.migrate import full_metadata
from lexdb.services.workspace import Workspace
from lexdb.settings import Settings
from lexdb.web.app import create_app

REFERENCE = Path(__file__).parent / "reference"
NOTICE = "<!-- Made from the code by `python -m docs.generate`. Do not edit. -->"

Json = dict[str, Any]


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")


def _code(names: Iterable[object]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def commands() -> Iterator[str]:
    yield "# Commands"
    yield "Each section is what `--help` prints. [Configuration](configuration.md) lists the settings."
    yield from _command(click.Context(main, info_name="lexdb", terminal_width=100, **main.context_settings))


def _command(context: click.Context) -> Iterator[str]:
    command = context.command
    yield f"{'###' if context.parent and context.parent.parent else '##'} {context.command_path}"
    yield f"```text\n{command.get_help(context)}\n```"
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            if (child := command.get_command(context, name)) and not child.hidden:
                yield from _command(click.Context(child, parent=context, info_name=name))


def routes() -> Iterator[str]:
    with (
        TemporaryDirectory() as home,
        closing(Workspace(Settings.from_environment({"LEXDB_HOME": home}))) as workspace,
    ):
        spec: Any = create_app(workspace).spec
    schemas = spec["components"]["schemas"]
    areas = defaultdict(list)
    for path, operations in sorted(spec["paths"].items()):
        for method, operation in sorted(operations.items()):
            areas[operation["tags"][0]].append((f"{method.upper()} {path}", operation))
    yield "# Routes"
    yield "[HTTP API](api.md) explains offsets, pages, errors and limits."
    for area, members in sorted(areas.items()):
        yield f"## {area}"
        for route, operation in members:
            yield f"### `{route}`"
            yield from _operation(operation, schemas)


def _operation(operation: Json, schemas: Json) -> Iterator[str]:
    role = operation.get("x-role")
    yield f"{operation['summary'].rstrip('.')}. " + (f"Least role: `{role}`." if role else "Needs no login.")
    if description := operation.get("description"):
        yield inspect.cleandoc(description)
    fields = [
        _field(each["name"], "query", each["schema"] | each, each.get("required", False))
        for each in operation.get("parameters", ())
        if each["in"] == "query"
    ]
    for media_type, content in operation.get("requestBody", {}).get("content", {}).items():
        place = "JSON" if media_type == "application/json" else "form"
        fields += _body(content["schema"], schemas, place)
    if fields:
        yield table(("Takes", "In", "Type", "Notes"), fields)
    for status, reply in operation["responses"].items():
        if status.startswith("2"):
            contents = reply.get("content", {})
            record = _resolved(contents.get("application/json", {}).get("schema", {}), schemas)
            gives = _code(record.get("properties") or contents)
            yield f"Answers {status} with {gives}." if gives else f"Answers {status}."


def _body(schema: Json, schemas: Json, place: str, prefix: str = "") -> Iterator[tuple[str, ...]]:
    record = _resolved(schema, schemas)
    for name, field in record.get("properties", {}).items():
        yield _field(prefix + name, place, field, name in record.get("required", ()))
        yield from _body(field.get("items", field), schemas, place, f"{prefix}{name}.")


def _resolved(schema: Json, schemas: Json) -> Json:
    return schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def _field(name: str, place: str, field: Json, required: bool) -> tuple[str, ...]:
    notes = [
        required and "Required",
        field.get("description", "").rstrip("."),
        "enum" in field and f"One of {_code(field['enum'])}",
        "minimum" in field and f"At least {field['minimum']:,}",
        "maximum" in field and f"At most {field['maximum']:,}",
        field.get("default") not in (None, [], {}, "") and f"Default: `{_literal(field['default'])}`",
    ]
    return f"`{name}`", place, _type(field), ". ".join(filter(None, notes))


def _literal(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _type(field: Json) -> str:
    kind = field.get("type", "object")
    if field.get("format") == "binary":
        return "file"
    if "items" in field:
        return f"list of {_type(field['items'])}"
    return kind if isinstance(kind, str) else " or ".join(kind)


def schema() -> Iterator[str]:
    yield "# Schema"
    yield (
        "An arrow is a foreign key. Programs should use the [API](api.md), as a migration may change any\n"
        "table. [Architecture](../internals/architecture.md#schema) explains the design."
    )
    for name, each in sorted(full_metadata().tables.items()):
        yield f"## {name}"
        yield table(("Column", "Type", "Notes"), map(_column, each.columns))
        if keys := _keys(each):
            yield keys


def _column(column: Column[Any]) -> tuple[str, ...]:
    notes = [column.primary_key and "primary key", column.nullable and "may be null"]
    for key in column.foreign_keys:
        target = key.column.table.name
        on_delete = f", on delete {key.ondelete.lower()}" if key.ondelete else ""
        notes.append(f"→ [{target}](#{target}){on_delete}")
    return f"`{column.name}`", str(column.type).lower(), "; ".join(filter(None, notes))


def _keys(each: Table) -> str:
    unique = [key for key in each.constraints if isinstance(key, UniqueConstraint)]
    unique += [index for index in each.indexes if index.unique]
    kinds = {"Unique": unique, "Indexed": [index for index in each.indexes if not index.unique]}
    return " ".join(
        f"{kind}: {'; '.join(sorted(_code(key.columns.keys()) for key in keys))}."
        for kind, keys in kinds.items()
        if keys
    )


PAGES = {REFERENCE / f"{page.__name__}.md": page for page in (commands, routes, schema)}


def render(path: Path) -> str:
    return "\n\n".join((NOTICE, *PAGES[path]())) + "\n"


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(render(path), encoding="utf-8")
