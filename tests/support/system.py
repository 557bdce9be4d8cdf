"""Finding programs and ports, and waiting."""

import os
import shutil
import socket
import time

import pytest


def require_program(*names, folders=()):
    """The path of the first program found. Without one the test skips, except in CI."""
    path = os.pathsep.join([*os.get_exec_path(), *map(str, folders)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return missing(f"{names[0]} is not installed")


def missing(reason):
    """Skip the test for lack of a program or of data, except in CI."""
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and CI may not skip tests")
    pytest.skip(reason)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what, timeout=120):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {timeout} s for {what}"
        time.sleep(0.05)
    return value
