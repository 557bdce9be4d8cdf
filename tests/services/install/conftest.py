"""A local stand-in for every remote source."""

import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from lexdb.services.resources.sources import conda, nltk_index
from tests.support.run import settings_for


class FileServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.requests = []  # (path, first byte asked for)
        self.headers = {}
        self.honours_ranges = True
        self.drops_after = None  # bytes of each reply


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        self.server.requests.append((self.path, start))
        if not self.server.honours_ranges:
            start = 0
        data = self.server.files.get(self.path)
        if data is None or start >= len(data):
            self.send_error(404 if data is None else 416)
            return
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(data) - start))
        for header in self.server.headers.items():
            self.send_header(*header)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(data[start:][: self.server.drops_after])

    do_HEAD = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture
def remote(monkeypatch):
    """Serves NLTK's index at /index.xml and the conda channel at /channel, once a test puts them there."""
    with FileServer() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(nltk_index, "INDEX_URL", f"{server.url}/index.xml")
        monkeypatch.setattr(conda, "CHANNEL", f"{server.url}/channel")
        yield server
        server.shutdown()


@pytest.fixture
def bare_settings(tmp_path, remote):
    """An empty home and an empty cache."""
    return replace(settings_for(tmp_path / "home"), cache=tmp_path / "cache", nltk_data=())
