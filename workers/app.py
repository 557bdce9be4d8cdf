"""The Celery app. Its one message carries no data: it wakes a worker to look at the queue."""

import logging
import warnings
from collections.abc import Callable

from celery import Celery
from celery.exceptions import SecurityWarning
from celery.signals import setup_logging
from kombu.exceptions import KombuError
from redis.exceptions import RedisError

from lexdb.settings import Settings

WORK_TASK = "lexdb.work"

log = logging.getLogger(__name__)


def create_celery(settings: Settings) -> Celery:
    celery = Celery("lexdb", broker=settings.broker_url, set_as_current=False)
    celery.conf.update(
        # Without the timeouts, a frozen broker hangs whoever publishes.
        broker_transport_options={"socket_timeout": 5, "socket_connect_timeout": 1},
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        task_default_queue="lexdb",
        task_ignore_result=True,
        worker_prefetch_multiplier=1,
        worker_hijack_root_logger=False,
        worker_redirect_stdouts=False,
    )
    return celery


def consume(settings: Settings, name: str, work: Callable[[], None]) -> None:
    """Call `work` for each message, for ever. A broker that is down is waited for."""
    celery = create_celery(settings)
    celery.task(name=WORK_TASK)(work)
    setup_logging.connect(lambda **_: None, weak=False)  # with a listener, Celery leaves logging alone
    # Celery warns root of pickled messages, which this app does not accept.
    warnings.simplefilter("ignore", SecurityWarning)
    # The supervisor stands in for a pool: it learns at once of a dead child, and frees its rows.
    alone = ("--without-gossip", "--without-mingle", "--without-heartbeat")
    celery.start(["--quiet", "worker", "--pool=solo", f"--hostname=lexdb@{name}", *alone])


def publish_wake(celery: Celery) -> None:
    """A lost message costs only a delay, so a broker that is down is not the caller's error."""
    try:
        with celery.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            celery.send_task(WORK_TASK, connection=connection, retry=False, ignore_result=True)
    except (KombuError, RedisError, OSError) as error:
        log.warning("Cannot reach the broker (%s). Workers find the job by polling.", error)
