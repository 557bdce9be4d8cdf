"""A private nginx on loopback."""

import getpass
import os
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.processes import Background
from tests.support.system import free_port, require_program, wait_for

_CONFIGURATION = """
daemon off; {user} pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem; ssl_certificate_key key.pem;
        {location}
    }}
}}
"""


@contextmanager
def nginx_with_tls(location):
    """Gives its URL and the certificate to trust. It runs as the tests' own user."""
    program = require_program("nginx", folders=["/usr/sbin"])
    with tempfile.TemporaryDirectory(prefix="lexdb-nginx-") as name:
        folder, port = Path(name), free_port()
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=localhost"
        request += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
        subprocess.run([require_program("openssl"), *request.split()], cwd=folder, check=True)
        user = f"user {getpass.getuser()};" if os.geteuid() == 0 else ""
        (folder / "nginx.conf").write_text(_CONFIGURATION.format(user=user, port=port, location=location))
        with Background([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], os.environ):
            wait_for(lambda: _listens(port), "nginx", 30)
            yield f"https://127.0.0.1:{port}", str(folder / "certificate.pem")


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
