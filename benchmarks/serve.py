"""The real `motorpool serve`: its memory at rest, and hits while 300 players poll."""

import gc
import os
import random
import re
import socket
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import urllib3
from django.conf import settings

from benchmarks.pages import browser
from benchmarks.world import Size, World
from campaign.models import Member

CAMPAIGNS, PLAYERS = 50, 6
SECONDS, POLL_EVERY, HIT_EVERY = 60, 1.5, 0.5
TABLE = Size("table", vehicles=8, people=24, technicians=2, jobs=6, entries=4, in_battle=8)
CSRF = "b" * 32


def under_load(seed: int, y_ms: float) -> Iterator[str]:
    worlds = [World(TABLE._replace(name=f"table {n}"), seed) for n in range(CAMPAIGNS)]
    with _serving() as (url, pid):
        time.sleep(10)  # for the first forecasts
        yield f"motorpool serve, idle: {_megabytes(pid):.0f} MB (target 120)"
        load, rng = _Load(url), random.Random(seed)
        players = [(w, w.join(f"{w.size.name}/{n}")) for w in worlds for n in range(PLAYERS)]
        threads = [
            threading.Thread(target=load.follow, args=(*_seat(world, member), rng.random()))
            for world, member in players
        ]
        gms = [(world.vehicles[0].url, _cookie(world.gm)) for world in worlds]
        gc.freeze()  # or this process's own pauses would be timed as the server's
        for thread in threads:
            thread.start()
        hits = load.hit(gms)
        for thread in threads:
            thread.join()
        slow = statistics.quantiles(hits, n=20)[-1]
        yield (
            f"{len(players)} players polling for {SECONDS} s: {len(load.statuses):,} requests, "
            f"{sum(status not in (200, 201, 204) for status in load.statuses)} errors, "
            f"{_megabytes(pid):.0f} MB; of {len(hits)} hits the median took "
            f"{statistics.median(hits):.0f} ms, and the 95th percentile {slow:.0f} ms, "
            f"{slow / y_ms:.0f} Y (target 80)"
        )


class _Load:
    def __init__(self, url: str) -> None:
        self.url, self.statuses = url, list[int]()
        self.over = threading.Event()

    def _ask(self, pool: urllib3.PoolManager, method: str, path: str, **options: object) -> str:
        try:
            answer = pool.request(method, self.url + path, retries=False, timeout=30, **options)  # type: ignore[arg-type]
        except urllib3.exceptions.HTTPError:
            self.statuses.append(0)
            return ""
        self.statuses.append(answer.status)
        return answer.data.decode()

    def follow(self, sheet: str, headers: dict[str, str], phase: float) -> None:
        pool, wait = urllib3.PoolManager(), phase * POLL_EVERY
        while not self.over.wait(wait):
            page = self._ask(pool, "GET", sheet, headers=headers)
            if stamp := re.search(r'data-stamp="([^"]+)"', page):
                headers["X-Seen"] = stamp[1]
            wait = POLL_EVERY

    def hit(self, gms: list[tuple[str, str]]) -> list[float]:
        """In milliseconds. After each, that campaign's players all fetch a fresh page."""
        pool, times = urllib3.PoolManager(), []
        for number in range(int(SECONDS / HIT_EVERY)):
            time.sleep(HIT_EVERY)
            vehicle, cookie = gms[number % len(gms)]
            headers = {
                "Cookie": f"{cookie}; {settings.CSRF_COOKIE_NAME}={CSRF}",
                "X-CSRFToken": CSRF,
            }
            path, start = f"/api/v1{vehicle}hits/", time.perf_counter()
            self._ask(pool, "POST", path, headers=headers, json={"projectile": "heat", "pen": 500})
            times.append((time.perf_counter() - start) * 1000)
        self.over.set()
        return times


def _seat(world: World, member: Member) -> tuple[str, dict[str, str]]:
    return world.vehicles[0].url, {"Cookie": _cookie(member), "X-Seen": world.campaign.stamp}


def _cookie(member: Member) -> str:
    return browser(member).cookies[settings.SESSION_COOKIE_NAME].output([], "").strip()


def _megabytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


@contextmanager
def _serving() -> Iterator[tuple[str, int]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [str(Path(sys.executable).with_name("motorpool")), "serve", "--port", str(port)]
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "motorpool.settings"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            next(line for line in server.stdout if "Ctrl-C" in line)
            yield f"http://127.0.0.1:{port}", server.pid
        finally:
            server.terminate()
