"""Reporting progress through a list."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from lexdb.types import Progress

T = TypeVar("T")


def reported(items: Sequence[T], task: str, progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        progress(task, done, len(items))
        yield item
    progress(task, len(items), len(items))
