"""Who holds the other end of a loopback connection."""

import os
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path

# Run under our own user, these still speak for whoever reaches them.
_PROXIES = {"apache2", "caddy", "envoy", "haproxy", "httpd", "lighttpd", "nginx", "openresty", "traefik"}


def is_own_program(address: str, port: int, server_port: int) -> bool:
    """Whether the socket is held by a program of this system user that is not a proxy. False if in doubt."""
    look = _in_the_kernels_table if sys.platform == "linux" else _among_own_processes
    return look(plain_address(address), port, server_port)


def plain_address(address: str | bytes) -> IPv4Address | IPv6Address:
    parsed = ip_address(address)
    return getattr(parsed, "ipv4_mapped", None) or parsed


def _in_the_kernels_table(address: IPv4Address | IPv6Address, port: int, server_port: int) -> bool:
    """Many times quicker than asking each process."""
    for table in ("/proc/net/tcp", "/proc/net/tcp6"):
        with suppress(OSError), Path(table).open(encoding="ascii") as rows:
            for row in rows:
                if f":{port:04X} " not in row:
                    continue
                _, own_end, other_end, _, _, _, _, user, _, inode, *_ = row.split()
                # A socket that was closed has no inode, and is listed as root's.
                if inode != "0" and _end(own_end) == (address, port) and _end(other_end)[1] == server_port:
                    return int(user) == os.geteuid() and f"socket:[{inode}]" not in _held_by_proxies()
    return False


def _end(text: str) -> tuple[IPv4Address | IPv6Address, int]:
    address, port = text.split(":")
    words = [int(address[start : start + 8], 16) for start in range(0, len(address), 8)]
    return plain_address(struct.pack(f"={len(words)}I", *words)), int(port, 16)


def _held_by_proxies() -> Iterator[str]:
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.fsdecode((process / "comm").read_bytes()).strip() in _PROXIES:
                for descriptor in (process / "fd").iterdir():
                    with suppress(OSError):
                        yield str(descriptor.readlink())


def _among_own_processes(address: IPv4Address | IPv6Address, port: int, server_port: int) -> bool:
    import psutil  # type: ignore[import-untyped]

    user = psutil.Process().username()
    for process in psutil.process_iter(["username"]):
        with suppress(psutil.Error):
            for each in process.net_connections("tcp") if process.info["username"] == user else ():
                ports = (each.laddr.port, each.raddr.port) if each.laddr and each.raddr else None
                if ports == (port, server_port) and plain_address(each.laddr.ip) == address:
                    return process.name().lower().removesuffix(".exe") not in _PROXIES
    return False
