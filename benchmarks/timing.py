"""Medians in Y: multiples of a logged-in view that does nothing, timed between the samples."""

import gc
import re
import statistics
import time
import tracemalloc
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.test import Client

SAMPLES, FEWEST_SAMPLES, SECONDS_EACH = 11, 3, 0.3
FORM_ERROR = re.compile(rb'errorlist|role="alert"')


@dataclass
class Case:
    name: str
    size: str
    run: Callable[[], Any]
    target: float | None = 15
    around: Callable[[], AbstractContextManager[Any]] = nullcontext  # each sample, untimed


@dataclass
class Result:
    name: str
    size: str
    target: float | None
    ms: float
    y: float
    queries: int
    kb: float
    peak_mb: float
    note: str = ""

    @property
    def gap(self) -> float:
        return self.y / self.target if self.target else 0


def measure(case: Case, client: Client) -> Result:
    queries, answer, peak = _look(case)
    times: list[float] = []
    yardsticks: list[float] = []
    gc.collect()
    while len(times) < FEWEST_SAMPLES or (len(times) < SAMPLES and sum(times) < SECONDS_EACH):
        yardsticks += [_seconds(lambda: client.get("/nothing/")) for _ in range(5)][2:]
        with case.around():
            times.append(_seconds(case.run))
    median, status = statistics.median(times), getattr(answer, "status_code", 200)
    body = getattr(answer, "content", b"")
    return Result(
        case.name,
        case.size,
        case.target,
        ms=median * 1000,
        y=median / statistics.median(yardsticks),
        queries=queries,
        kb=len(body) / 1000,
        peak_mb=peak / 1e6,
        note="refused" if status >= 400 or FORM_ERROR.search(body) else "",
    )


def _look(case: Case) -> tuple[int, Any, int]:
    """Warm up, then count one run's queries and memory."""
    queries = 0

    def count(execute: Callable[..., Any], *query: Any) -> Any:
        nonlocal queries
        queries += 1
        return execute(*query)

    with case.around():
        case.run()
    with case.around(), connection.execute_wrapper(count):
        tracemalloc.start()
        answer = case.run()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return queries, answer, peak


def _seconds(run: Callable[[], Any]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start
