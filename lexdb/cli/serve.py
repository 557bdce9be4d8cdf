"""`lexdb serve`: the web UI, the API and local workers."""

import errno
import logging
import socket
import threading

import click
from waitress.server import create_server

from lexdb.cli._service import set_up_and_work, until_stopped
from lexdb.errors import InputError
from lexdb.services.accounts.credentials import admin_code
from lexdb.services.accounts.users import has_accounts
from lexdb.services.workspace import Workspace
from lexdb.web.app import create_app
from lexdb.web.http.exposure import is_shared
from lexdb.web.http.limits import MAX_REQUEST_BYTES
from lexdb.workers.wake import check_broker

_THREADS = 16


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks one.")
@click.option(
    "--workers",
    default=2,
    show_default=True,
    type=click.IntRange(min=0),
    help="Local workers; 0 is web only.",
)
def command(host: str, port: int, workers: int) -> None:
    """Run the web UI, the API and local workers."""
    with until_stopped():
        workspace = Workspace()
        check_broker(workspace.settings)
        listener = _listen(host, port)
        server = create_server(
            create_app(workspace, hosts=[host]),
            sockets=[listener],
            threads=_THREADS,
            max_request_body_size=MAX_REQUEST_BYTES,
            asyncore_use_poll=True,
            clear_untrusted_proxy_headers=False,  # they show that a request is not from this machine
            ident="lexdb",
        )
        # It warns of every request that waits for a thread.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        # Serve at once, so that the page can show how set-up is getting on.
        threading.Thread(target=server.run, daemon=True).start()
        url = _url(listener)
        click.echo(f"Listening on {url}", err=True)
        url = workspace.settings.url or url
        set_up_and_work(workspace, workers, f"{_invitation(workspace, host, url)}lexdb is ready at {url}.")


def _invitation(workspace: Workspace, host: str, url: str) -> str:
    if not is_shared(workspace.settings, [host]) or has_accounts(workspace):
        return ""
    link = f"{url}/welcome?code={admin_code(workspace.settings)}"
    return f"This server needs a login. Create its admin with this one-time link:\n\n{link}\n\n"


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = f"Port {port} is already in use. Stop what is using it, or choose another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error}. Choose another --host or --port."
        raise InputError(message) from error


def _url(listener: socket.socket) -> str:
    address, port = listener.getsockname()[:2]
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
