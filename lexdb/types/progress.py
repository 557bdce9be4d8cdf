"""How long work reports its progress."""

from collections.abc import Callable

# Told what is being done, how much of it is done, and how much there is in all (None if unknown).
Progress = Callable[[str, int, int | None], None]


def no_progress(task: str, done: int, total: int | None) -> None:
    """The progress callback for callers that show none."""
