"""Tagging a stream of passages in batches, in this process or in several."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from typing import TypeVar

from lexdb.errors import NotReadyError
from lexdb.services.tagging.tagger import Tagged, Tagger, Wanted, get_tagger
from lexdb.services.workspace import Workspace
from lexdb.settings import Settings
from lexdb.types import Passage

K = TypeVar("K")
# Whatever the caller wants back with the tags, the name of the document, and a passage of it.
Item = tuple[K, str | None, Passage]

_BATCH_CHARACTERS = 16_000
_BATCH_PASSAGES = 256

_tagger: Tagger  # in a child process


def read_all(
    tagger: Tagger, items: Iterable[Item[K]], wanted: Wanted, processes: int = 1
) -> Iterator[tuple[K, Passage, Tagged]]:
    """In order, reading only a little ahead. No passage's tags depend on the others."""
    batches = _batches(items)
    if processes > 1:
        results = _in_processes(tagger, batches, wanted, processes)
    else:
        results = ((batch, _read(tagger, [item[1:] for item in batch], wanted)) for batch in batches)
    with closing(results):
        for batch, tagged in results:
            yield from ((key, passage, each) for (key, _, passage), each in zip(batch, tagged, strict=True))


def _batches(items: Iterable[Item[K]]) -> Iterator[list[Item[K]]]:
    """They grow from one passage, so that the first tags come at once."""
    batch: list[Item[K]] = []
    size, most = 0, 1
    for item in items:
        batch.append(item)
        size += len(item[2].text)
        if len(batch) >= most or size >= _BATCH_CHARACTERS:
            yield batch
            batch, size, most = [], 0, min(2 * most, _BATCH_PASSAGES)
    if batch:
        yield batch


def _in_processes(
    tagger: Tagger, batches: Iterable[list[Item[K]]], wanted: Wanted, processes: int
) -> Generator[tuple[list[Item[K]], list[Tagged]], None, None]:
    tagger.prepare()  # so that the children find all that it needs loaded and built
    choice = tagger.workspace.settings, tagger.method, tagger.lexicon.selector, tagger.options
    # Not forked: a child of a process that has run the encoder can hang.
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _start, choice)
    sent: deque[tuple[list[Item[K]], Future[list[Tagged]]]] = deque()
    try:
        for batch in batches:
            sent.append((batch, pool.submit(_read_in_child, [item[1:] for item in batch], wanted)))
            while sent and (len(sent) > 2 * processes or sent[0][1].done()):
                yield sent[0][0], sent.popleft()[1].result()
        yield from ((batch, future.result()) for batch, future in sent)
    except BrokenProcessPool as error:
        raise NotReadyError(
            "A tagging process ended early. Use fewer if memory is short, and in a script, "
            'start them under `if __name__ == "__main__":`.'
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start(settings: Settings, method: str, lang: str, options: Mapping[str, object]) -> None:
    global _tagger
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _tagger = get_tagger(Workspace(settings), method, lang=lang, options=options)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _read_in_child(named: list[tuple[str | None, Passage]], wanted: Wanted) -> list[Tagged]:
    return _read(_tagger, named, wanted)


def _read(tagger: Tagger, named: list[tuple[str | None, Passage]], wanted: Wanted) -> list[Tagged]:
    documents, passages = zip(*named, strict=True)
    return tagger.read_passages(passages, wanted, documents=documents)
