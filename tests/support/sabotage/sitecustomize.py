"""Python runs this at start-up while its folder is on PYTHONPATH. It makes workers obey `Sabotage`."""

import json
import os
import signal
import sys
import time
from pathlib import Path


def orders():
    return json.loads((Path(os.environ["LEXDB_HOME"]) / "sabotage.json").read_text())


def obeying(handler):
    class Obeying(handler):
        def compute(self, unit):
            if unit.document_id in orders()["crash"]:
                os.kill(os.getpid(), signal.SIGKILL)
            if unit.document_id in orders()["hang"]:
                if signal.alarm(0):  # wind the time limit forward, but only if there is one
                    signal.alarm(1)
                sum(range(10**15))  # never returns to Python, nor lets another thread run
            while unit.run_id and unit.document_id in range(*orders()["hold"]):
                time.sleep(0.1)
            return super().compute(unit)

    return Obeying


if any(argument.startswith("lexdb.workers.") for argument in sys.orig_argv):
    from lexdb.services.jobs import queue
    from lexdb.workers.work import KINDS

    queue.BATCH_WEIGHT = 2000  # so that even a small job takes many claims
    KINDS.update({kind: obeying(KINDS[kind]) for kind in ("extract", "tag")})
