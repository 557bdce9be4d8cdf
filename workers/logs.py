"""Logs as one JSON object a line, with nothing that could quote a document."""

import json
import logging
import sys
import threading
import traceback
from datetime import UTC, datetime
from typing import Any

from lexdb.errors import NotReadyError

# The libraries that read files quote what they could not parse, so only these loggers' words are kept.
_TRUSTED = ("lexdb", "celery", "kombu", "waitress")
_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}

log = logging.getLogger("lexdb")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
        }
        package = record.name.partition(".")[0]
        line["message"] = record.getMessage() if package in _TRUSTED else f"Withheld, from {_place(record)}."
        if package == "lexdb":
            line |= {name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS}
        if record.exc_info and (error := record.exc_info[1]):
            line["error"] = type(error).__name__
            # Any other exception's message may hold the text that caused it.
            if isinstance(error, NotReadyError):
                line["cause"] = str(error)
            else:
                frames = traceback.extract_tb(error.__traceback__)
                line["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps(line, default=str)


def log_as_json() -> None:
    """Send this process's logs, warnings and uncaught exceptions to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    sys.excepthook = lambda _kind, error, _stack: log.critical("The process failed.", exc_info=error)
    threading.excepthook = lambda failure: log.critical("A thread failed.", exc_info=failure.exc_value)


def _place(record: logging.LogRecord) -> str:
    return f"{record.pathname}:{record.lineno}"
