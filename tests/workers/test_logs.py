"""Logs are JSON lines that cannot quote a document."""

import json
import subprocess
import sys

SCRIPT = """
import logging, threading, warnings
from lexdb.workers.logs import log_as_json
log_as_json()
text = input()
logging.getLogger("lexdb.test").warning("Two\\nlines.", extra={"job": 7})
logging.getLogger("some_parser").warning(f"Cannot read {text}")
warnings.warn(text)
thread = threading.Thread(target=int, args=[text])
thread.start()
thread.join()
raise KeyError(text)
"""


def test_no_library_warning_or_exception_can_quote_a_document():
    log = subprocess.run(
        [sys.executable, "-c", SCRIPT], input="private", capture_output=True, text=True
    ).stderr
    own, parser, warning, thread, process = map(json.loads, log.splitlines())
    assert "private" not in log
    assert (own["level"], own["message"], own["job"]) == ("warning", "Two\nlines.", 7)
    assert (parser["logger"], warning["logger"]) == ("some_parser", "py.warnings")
    assert (thread["error"], process["error"]) == ("ValueError", "KeyError")
    assert process["stack"]
