"""The sweep. The database says what is due; the queue only nudges a worker to do it."""

from collections.abc import Callable
from typing import Any

from celery import Task
from django.db.models import QuerySet

from motorpool.actions import deletion
from motorpool.celery import app
from motorpool.hosting import health
from motorpool.news import delivery
from repairs.tasks import clocks_due, forecasts_due, make_forecast, run_clock


@app.task
def notice_news(campaign_id: int) -> None:
    delivery.notice(campaign_id)


@app.task
def send_news(webhook_id: int) -> None:
    delivery.deliver(webhook_id)


@app.task
def purge_campaign(campaign_id: int) -> None:
    deletion.purge(campaign_id)


def _ids(rows: Callable[[], QuerySet[Any]]) -> Callable[[], list[int]]:
    return lambda: list(rows().values_list("id", flat=True))


# Each kind of due row: what lists their ids, and the task that takes one.
DUE: "list[tuple[Callable[[], list[int]], Task[[int], object]]]" = [
    (clocks_due, run_clock),
    (forecasts_due, make_forecast),
    (_ids(delivery.unnoticed), notice_news),
    (_ids(delivery.due), send_news),
    (_ids(deletion.expired), purge_campaign),
]


@app.task
def sweep() -> None:
    for due, task in DUE:
        for row_id in due():
            task.delay(row_id)
    health.note_sweep()
