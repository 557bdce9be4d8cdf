"""The filters and names that every template can use."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from apiflask import APIFlask
from flask import get_flashed_messages
from werkzeug.local import LocalProxy

from lexdb.services.accounts.credentials import MIN_PASSWORD_LENGTH
from lexdb.services.accounts.roles import ROLES
from lexdb.services.documents.collections import DEFAULT_COLLECTION
from lexdb.services.documents.export import FORMATS
from lexdb.types import ENGLISH, POS_NAMES
from lexdb.web.http.access import current_user, has_role
from lexdb.web.http.context import is_fragment_request
from lexdb.web.http.wording import in_page_terms
from lexdb.wsd.info import SHARED_OPTIONS
from lexdb.wsd.registry import DEFAULT_METHOD, METHODS


@dataclass(frozen=True)
class HeaderLink:
    """A module of `pages` joins the site header by naming one of these `header_link`."""

    label: str
    endpoint: str
    order: int
    visible: Callable[[], bool] = lambda: True


def install(app: APIFlask, header_links: Iterable[HeaderLink]) -> None:
    links = sorted(header_links, key=lambda link: link.order)
    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters.update(
        number=number,
        counted=counted,
        percent=percent,
        spaced=spaced,
        ago=ago,
        iso_time=iso_time,
        in_page_terms=in_page_terms,
    )
    environment.globals.update(
        header_links=LocalProxy(lambda: links if has_role("reader") else []),
        messages=messages,
        roles=ROLES,
        min_password_length=MIN_PASSWORD_LENGTH,
        english=ENGLISH,
        pos_names=POS_NAMES,
        methods=METHODS,
        shared_options=SHARED_OPTIONS,
        export_formats=FORMATS,
        default_collection=DEFAULT_COLLECTION,
        default_method=DEFAULT_METHOD,
        version=app.version,
        # Proxies rather than context, which imported macros would not see.
        current_user=LocalProxy(current_user),
        can_read=LocalProxy(lambda: has_role("reader")),
        can_edit=LocalProxy(lambda: has_role("editor")),
        is_admin=LocalProxy(lambda: has_role("admin")),
    )


def messages(kinds: Iterable[str] = ("message", "bad")) -> list[Any]:
    """What the last action said, as (kind, text). A live page's own requests leave it for the next page."""
    return [] if is_fragment_request() else list(get_flashed_messages(True, kinds))


def number(value: float) -> str:
    return f"{value:,}"


def counted(count: int, singular: str, plural: str | None = None) -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def percent(share: float) -> str:
    return f"{share:.0%}"


def spaced(lemma: str) -> str:
    return lemma.replace("_", " ")


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def ago(seconds: float) -> str:
    elapsed = int(time.time() - seconds)
    for unit, length in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if elapsed >= length:
            return f"{counted(elapsed // length, unit)} ago"
    return "just now"
