"""Waitress, arranged so that idle connections, waiting requests and a full disk hold up nobody else."""

import json
import logging
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher
from waitress.utilities import Error
from werkzeug.exceptions import HTTPException

from lexdb.web.http.access import READING_METHODS, needed_role
from lexdb.web.http.limits import MAX_REQUEST_BYTES

_THREADS = {"public": 4, "reading": 16, "tagging": 8, "changing": 8, "uploading": 8}
_CONNECTIONS = 2000
_FILES_PER_CONNECTION = 2  # its socket, and a body that waits on disk
_SECONDS_TO_FINISH = 5


@contextmanager
def serving(app: Flask, listener: socket.socket) -> Iterator[None]:
    """Serve meanwhile. On leaving, requests that have begun get a moment to finish."""
    tempfile.gettempdir()  # found by writing to it, which fails once the disk is full
    lanes = _Lanes(app)
    server: Any = create_server(
        app,
        _dispatcher=lanes,  # type: ignore[arg-type]
        sockets=[listener],
        connection_limit=_connection_limit(),
        max_request_body_size=MAX_REQUEST_BYTES,
        outbuf_overflow=sys.maxsize,  # replies need no disk; Waitress pauses one that is 16 MB ahead
        asyncore_use_poll=True,
        clear_untrusted_proxy_headers=False,  # they show that a request is not from this machine
        ident="lexdb",
    )
    server.channel_class = _Channel
    # It warns of every request that waits for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    threading.Thread(target=server.run, daemon=True).start()
    try:
        yield
    finally:
        lanes.shutdown()
        server.trigger.pull_trigger(partial(wasyncore.close_all, server._map))


def _connection_limit() -> int:
    if sys.platform == "win32":
        return 510  # `select` takes 512 sockets there
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _CONNECTIONS * _FILES_PER_CONNECTION
    if 0 <= allowed < wanted:
        wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    return wanted // _FILES_PER_CONNECTION


class _Lanes:
    """Each kind of request has its own threads, so those that wait to write cannot hold up a page."""

    def __init__(self, app: Flask) -> None:
        self._views, self._routes = app.view_functions, app.url_map.bind("")
        self._lanes = {name: ThreadedTaskDispatcher() for name in _THREADS}
        for name, lane in self._lanes.items():
            lane.set_thread_count(_THREADS[name])

    def add_task(self, channel: Any) -> None:
        self._lanes[self._lane_of(channel.requests[0])].add_task(channel)

    def shutdown(self) -> None:
        deadline = time.monotonic() + _SECONDS_TO_FINISH
        for lane in self._lanes.values():
            lane.set_thread_count(0)
        while any(lane.threads for lane in self._lanes.values()) and time.monotonic() < deadline:
            time.sleep(0.01)

    def _lane_of(self, request: Any) -> str:
        if request.error:
            return "public"
        try:
            endpoint, _ = self._routes.match(request.path, request.command)
        except HTTPException:
            return "reading"
        role = needed_role(self._views[endpoint], request.command)
        if request.command in READING_METHODS:
            return "reading" if role else "public"
        if role == "reader":
            return "tagging"
        return "uploading" if request.headers.get("CONTENT_TYPE", "").startswith("multipart/") else "changing"


class _DiskFull(Error):
    def to_response(self, ident: str | None = None) -> Any:
        body = json.dumps({"message": self.body, "detail": {}}).encode()
        return "507 Insufficient Storage", [("Content-Type", "application/json")], body


class _Body(OverflowableBuffer):
    """Once the disk is full it drops the rest, as a client that is cut off while sending reads no reply."""

    is_lost = False

    def append(self, s: bytes) -> None:
        try:
            if not self.is_lost:
                super().append(s)
        except OSError:
            with suppress(OSError):
                self.close()
            self.is_lost, self.buf = True, None


class _Parser(HTTPRequestParser):
    _body: _Body | None = None

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = self._body = _Body(self.adj.inbuf_overflow)

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if self.completed and self._body is not None and self._body.is_lost:
            self.error = _DiskFull("The server's disk is full. Free some space, and send it again.")
        return consumed


class _Channel(HTTPChannel):
    parser_class = _Parser
