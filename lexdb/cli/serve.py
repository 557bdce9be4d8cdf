"""`lexdb serve`: the web UI, the API and local workers."""

import errno
import gc
import socket

import click

from lexdb.cli._service import set_up_and_working, until_stopped, wait
from lexdb.errors import InputError
from lexdb.services.accounts.credentials import admin_code
from lexdb.services.accounts.users import has_accounts
from lexdb.services.workspace import Workspace
from lexdb.web.app import create_app
from lexdb.web.http.peers import is_own_program
from lexdb.web.http.server import serving
from lexdb.workers.wake import check_broker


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
    # At the default, the objects of a few reader pages set off a full collection, which takes 0.1 s.
    gc.set_threshold(20_000)
    with until_stopped() as workspace:
        check_broker(workspace.settings)
        listener = _listen(host, port)
        app = create_app(workspace, hosts=[host])
        app.config["STARTING"] = True
        if not app.config["NEEDS_LOGIN"] and not _knows_own_user():
            click.echo("This system does not say who connects to a port, so lexdb needs a login.", err=True)
            app.config["NEEDS_LOGIN"] = True
        # Serve at once, so that the page can show how set-up is getting on.
        with serving(app, listener):
            click.echo(f"Listening on {_url(listener)}", err=True)
            with set_up_and_working(workspace, workers):
                app.config["STARTING"] = False
                url = workspace.settings.url or _url(listener)
                needs_admin = app.config["NEEDS_LOGIN"] and not has_accounts(workspace)
                wait(f"{_invitation(workspace, url) if needs_admin else ''}lexdb is ready at {url}.")


def _knows_own_user() -> bool:
    with (
        socket.create_server(("127.0.0.1", 0)) as probe,
        socket.create_connection(probe.getsockname()) as own,
    ):
        return is_own_program("127.0.0.1", own.getsockname()[1], probe.getsockname()[1])


def _invitation(workspace: Workspace, url: str) -> str:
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
