"""The broker, for processes that only queue jobs. Celery is imported only if there is one."""

from functools import partial

from lexdb.errors import InputError
from lexdb.services.jobs.items import JOB_QUEUED
from lexdb.services.workspace import Workspace
from lexdb.settings import Settings


def wake_after_commits(workspace: Workspace) -> None:
    """From now on, wake the workers whenever a new job is committed through this workspace."""
    workspace.database.listeners[JOB_QUEUED] = partial(wake_workers, workspace.settings)


def wake_workers(settings: Settings) -> None:
    """Best effort: workers also poll the table, and embedded ones only that."""
    if settings.broker_url:
        from lexdb.workers.app import create_celery, publish_wake

        with create_celery(settings) as celery:
            publish_wake(celery)


def check_broker(settings: Settings) -> None:
    """Refuse an address that could never work. A broker that is only down is waited for."""
    if settings.broker_url:
        from lexdb.workers.app import create_celery

        try:
            with create_celery(settings) as celery, celery.connection_for_write() as connection:
                usable = "://" in settings.broker_url and connection.transport is not None
        except (ImportError, KeyError, ValueError):
            usable = False
        if not usable:
            raise InputError("LEXDB_BROKER_URL is not usable. Give redis://HOST:PORT/0, or leave it unset.")
