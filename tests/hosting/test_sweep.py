import datetime
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.utils import timezone

from motorpool import tasks
from motorpool.celery import app
from motorpool.hosting import health
from motorpool.hosting.beat import Metronome

pytestmark = pytest.mark.django_db


def test_sweep_queues_a_task_for_each_due_row(monkeypatch):
    queued = []
    monkeypatch.setattr(tasks, "DUE", [(lambda: [3, 5], SimpleNamespace(delay=queued.append))])
    tasks.sweep()
    assert queued == [3, 5]


def test_queue_holds_one_sweep_however_long_the_worker_is_away():
    app.control.purge()
    beat = Metronome(app)
    for _ in range(5):
        beat.tick()
    assert app.control.purge() == 1


def test_health_says_when_the_last_sweep_ran(client):
    assert client.get("/health/").json() == {
        "database": "ok",
        "sweep": "overdue",
        "last_sweep": None,
    }
    tasks.sweep()
    report = client.get("/health/").json()
    assert report["sweep"] == "ok"
    assert datetime.datetime.fromisoformat(report["last_sweep"]) <= timezone.now()


def test_idle_sweep_writes_nothing(django_assert_num_queries):
    tasks.sweep()
    with django_assert_num_queries(len(tasks.DUE) + 1) as captured:
        tasks.sweep()
    assert all(query["sql"].startswith("SELECT") for query in captured)


@pytest.mark.parametrize("hours", [-1, 1], ids=["stopped", "system clock set back"])
def test_sweep_noted_far_from_now_is_overdue_until_the_next(client, hours):
    cache.set(health.LAST_SWEEP, timezone.now() + datetime.timedelta(hours=hours))
    assert client.get("/health/").json()["sweep"] == "overdue"
    tasks.sweep()
    assert client.get("/health/").json()["sweep"] == "ok"
