"""Runs the commands of docs/guide/tutorial.md, and compares what they print with what it shows."""

import doctest
import re
import shlex
import subprocess
from pathlib import Path

from tests.support.processes import LEXDB, environment
from tests.support.system import require_program

TUTORIAL = Path(__file__).parents[2] / "docs/guide/tutorial.md"
ADDRESS = "http://127.0.0.1:8000"


def steps(page):
    """Each command with its output. A block of `sh` is one command that prints nothing."""
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```$", page, re.MULTILINE | re.DOTALL):
        if language == "sh":
            yield block, ""
        else:
            for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                command, _, output = step.partition("\n")
                yield command, output


def test_the_tutorial_prints_what_it_shows(server, tmp_path):
    require_program("curl")
    require_program("jq")
    found = list(steps(TUTORIAL.read_text(encoding="utf-8").replace(ADDRESS, server.url)))
    assert len(found) > 10
    for command, shown in found:
        result = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", f'lexdb() {{ {shlex.join(LEXDB)} "$@"; }}\n{command}'],
            env=environment(server.settings) | {"COLUMNS": "120", "no_proxy": "127.0.0.1"},
            cwd=tmp_path,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
        )
        report = f"$ {command}\n{result.stdout}"
        print(report)
        assert result.returncode == 0, report
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(shown, result.stdout, flags), report
