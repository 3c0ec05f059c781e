"""The whole site in one process: migrations, waitress, a Celery worker and beat."""

import gc
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from threading import Thread
from typing import Any

from celery.beat import EmbeddedService
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from waitress.server import create_server

from campaign.accounts import owner_link
from motorpool.celery import app
from motorpool.hosting import backups, data, guards

TASK_PATIENCE = 7  # seconds: a task's network call gives up after 5


def run(listener: socket.socket) -> None:
    """Serve until interrupted."""
    try:
        migrate()
    except DatabaseError as error:
        cause = str(error).partition("\n")[0]
        name = connection.settings_dict["NAME"]
        raise CommandError(f"Cannot use the database {name}: {cause}") from error
    # By default a busy task keeps the interpreter for 5 ms after each of a request's queries.
    sys.setswitchinterval(0.0002)
    server = create_server(
        get_wsgi_application(),
        sockets=[listener],
        connection_limit=900,  # each open page keeps one; the usual limit on open files is 1,024
        asyncore_use_poll=True,
        max_request_body_size=2 * guards.ARCHIVE,
        clear_untrusted_proxy_headers=False,  # the settings decide which to trust
    )
    with nullcontext() if settings.REDIS_URL else embedded_celery():
        # While one connection stays open, SQLite does not rebuild its log for each task.
        connection.ensure_connection()
        gc.freeze()  # what start-up made is here to stay, and searching it pauses every request
        print(greeting(), flush=True)
        server.run()
    connection.close()


def migrate() -> None:
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if executor.loader.applied_migrations and connection.vendor == "sqlite":
        saved = backups.back_up(backups.new_path("before-upgrade"))
        print(f"Upgrading the database. It is saved as it was in {saved}", flush=True)
    call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def embedded_celery() -> Iterator[None]:
    worker = app.WorkController(
        pool="solo", concurrency=1, without_heartbeat=True, without_mingle=True, without_gossip=True
    )
    working = Thread(target=worker.start, name="Worker", daemon=True)
    beat: Any = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    working.start()
    beat.start()
    try:
        yield
    finally:
        beat.service.stop()
        worker.stop()
        working.join(TASK_PATIENCE)


def greeting() -> str:
    lines = [f"Motorpool is running at {settings.SITE_URL}"]
    lines += [f"  and at {url}" for url in data.addresses() if url != settings.SITE_URL]
    lines.append(f"Its data is in {data.folder()}. Ctrl-C stops it.")
    if settings.REDIS_URL:
        lines.append("REDIS_URL is set, so time passes only while a Celery worker and beat run.")
    if link := owner_link():
        lines.append(f"\nOpen this link to make your account. It works once:\n  {link}")
    return "\n".join(lines)
