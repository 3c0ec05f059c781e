"""The sweep. The database says what is due; the queue only nudges a worker to do it."""

from collections.abc import Callable

from celery import Task

from motorpool.celery import app
from motorpool.hosting import health
from repairs.tasks import clocks_due, forecasts_due, make_forecast, run_clock

# Each kind of due row: what lists their ids, and the task that takes one.
DUE: "list[tuple[Callable[[], list[int]], Task[[int], object]]]" = [
    (clocks_due, run_clock),
    (forecasts_due, make_forecast),
]


@app.task
def sweep() -> None:
    for due, task in DUE:
        for row_id in due():
            task.delay(row_id)
    health.note_sweep()
