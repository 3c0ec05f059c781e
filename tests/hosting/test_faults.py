"""Faults, against real processes. A twin campaign that meets none says what should happen."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.hosting.visitor import Campaign, Visitor
from tests.servers import wait_for

pytestmark = pytest.mark.processes

KILLS = 20
LEVELS = ["MIN", "MAJ", "REP", "NO_REP", "REP", "NO_REP"]
LOST = [
    "Driver compartment: Brakes",
    "Passenger area: Doors",
    "Power train: Cooling",
    "Suspension: Springs",
]
ABOUT_WORK = {"ordered", "arrived", "roll_passed", "roll_failed", "repaired", "blocked"}


class Table:
    """A running site, with twin campaigns whose mechanic has months of work ahead."""

    def __init__(self, site):
        self.site, self.hosted = site, "REDIS_URL" in site.env
        self.web = self.start_web()
        self.gm = Visitor(site).become_owner(site.run("owner-link").stdout)
        self.campaign, self.twin = Campaign(self.gm), Campaign(self.gm)
        site.python("from campaign.models import Campaign; Campaign.objects.update(seed='twins')")
        for campaign in (self.twin, self.campaign):
            self.truck, *damaged = campaign.add_trucks(1 + len(LEVELS))
            for truck, level in zip(damaged, LEVELS, strict=True):
                campaign.post(f"vehicles/{truck}/losses/", functions=LOST, level=level)

    def start_web(self):
        return self.site.gunicorn(workers=1) if self.hosted else self.site.serve()

    def start_celery(self):
        """Returns the processes that keep time."""
        return [self.site.worker(), self.site.beat()] if self.hosted else [self.web]

    def graze(self):
        """A write that leaves the workshop alone."""
        return self.campaign.hit(self.truck, pen=1)

    def wait_for_day(self, day):
        wait_for(lambda: self.campaign.days_passed >= day)

    def assert_time_passed_once(self, days=None):
        passed = self.campaign.days_passed
        assert passed == self.campaign.days_logged() == (days or passed)
        self.twin.advance(passed)
        assert state(self.campaign) == state(self.twin)

    def assert_logged(self, entries):
        assert set(entries) <= {entry["id"] for entry in self.campaign.every("log/")}


def state(campaign):
    def table(path, *columns):
        return sorted(str([row[column] for column in columns]) for row in campaign.every(path))

    work = [event for event in campaign.events() if event["kind"] in ABOUT_WORK]
    assert work
    return {
        "work": [(event["date"], event["words"], event["working"]) for event in work],
        "jobs": table("jobs/", "system", "level", "state", "place", "hours_left", "closed_on"),
        "vehicles": table("vehicles/", "name", "status", "functions_lost"),
        "stock": table("stock/", "part", "quantity"),
        "orders": table("orders/", "part", "quantity", "arrives"),
    }


@pytest.fixture(params=["one machine", "many machines"])
def table(request):
    site = request.getfixturevalue("hosted_site" if "many" in request.param else "migrated_site")
    site.env["DJANGO_SETTINGS_MODULE"] = "tests.hosting.faulty_settings"
    site.env["PYTHONPATH"] = str(request.config.rootpath)
    return Table(site)


on_many_machines = pytest.mark.parametrize("table", ["many machines"], indirect=True)


def arm(table, kill):
    """Each kill strikes a little later in its advance, and the last few after it is saved."""
    (table.site.folder / "kill-at").write_text(str(0.06 * (kill + 1)))


def assert_killed_at_both_moments(table):
    said = "".join(process.output for process in table.site.processes)
    assert said.count("Killed ") == KILLS
    assert said.count("Killed mid-advance") >= KILLS / 2
    assert "Killed once saved" in said


def test_server_killed_in_the_middle_of_an_advance_loses_and_repeats_nothing(table):
    acknowledged = []
    for kill in range(KILLS):
        arm(table, kill)
        acknowledged += [table.campaign.advance(2)["entry"], table.graze()]
        before = table.campaign.days_passed
        with pytest.raises(requests.ConnectionError):
            table.campaign.advance(2)
        assert table.web.wait() == -signal.SIGKILL
        saved = "Killed once saved" in table.web.output
        table.web = table.start_web()
        assert table.campaign.days_passed == before + 2 * saved
    assert_killed_at_both_moments(table)
    table.assert_logged(acknowledged)
    table.assert_time_passed_once()


def test_worker_killed_in_the_middle_of_an_advance_loses_and_repeats_nothing(table):
    table.campaign.start_clock(days=3000)
    worker = table.start_celery()[0]
    acknowledged = []
    for kill in range(KILLS):
        acknowledged.append(table.graze())
        arm(table, kill)
        assert worker.wait() == -signal.SIGKILL
        worker = table.site.worker() if table.hosted else table.start_web()
    table.wait_for_day(table.campaign.days_passed + 1)
    table.campaign.post("clock/stop/")
    assert_killed_at_both_moments(table)
    table.assert_logged(acknowledged)
    table.assert_time_passed_once()


@on_many_machines
def test_two_workers_and_two_beats_pass_each_day_once(table):
    table.site.env["MOTORPOOL_LOG_LEVEL"] = "info"
    first, _, second, _ = table.start_celery() + table.start_celery()
    table.campaign.start_clock(days=3000)
    for worker in (first, second):
        worker.wait_to_say(r"run_clock\S+ succeeded")
    table.wait_for_day(8)
    table.campaign.post("clock/stop/")
    table.assert_time_passed_once()


@on_many_machines
def test_task_delivered_many_times_at_once_acts_once(table):
    table.site.env["MOTORPOOL_LOG_LEVEL"] = "info"
    workers = [table.site.worker(), table.site.worker()]
    table.campaign.start_clock(days=30, pace=1)
    for worker in workers:
        worker.wait_to_say("ready")
    table.site.python(f"""
import datetime
from django.db import connection, transaction
from django.utils import timezone
from campaign.models import Campaign
from motorpool.tasks import run_clock
from tests.servers import wait_for

def both_wait():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone() == (2,)

due = timezone.now() - datetime.timedelta(days=9.5)
campaign = Campaign.objects.filter(pk={table.campaign.id})
campaign.update(clock_due=due)
with transaction.atomic():  # holds the lock until both workers have the task in hand
    campaign.select_for_update().get()
    for _ in range(10):
        run_clock.apply_async([{table.campaign.id}], task_id="the-same")
    wait_for(both_wait)
""")
    wait_for(lambda: sum(worker.output.count("succeeded") for worker in workers) == 10)
    assert table.campaign.get()["clock"]["running"]
    table.assert_time_passed_once(days=10)


def test_system_clock_set_back_repeats_no_day_and_does_not_stop_the_sweep(table):
    table.start_celery()
    table.campaign.start_clock(days=3000)
    table.wait_for_day(3)
    (table.site.folder / "set-clock-back").touch()
    for process in table.site.processes:
        process.wait_to_say("Clock set back")

    started_since = Campaign(table.gm)
    started_since.start_clock(days=2)
    wait_for(lambda: started_since.days_passed)
    waiting_at = table.campaign.days_passed
    wait_for(lambda: started_since.days_passed == 2)
    assert table.site.health()["sweep"] == "ok"
    table.assert_time_passed_once(days=waiting_at)


@on_many_machines
def test_site_works_without_redis_and_time_catches_up_when_it_is_back(table, redis):
    _, beat = table.start_celery()
    wait_for(lambda: table.site.health()["sweep"] == "ok")
    redis.stop()
    beat.wait_to_say("Cannot queue a sweep")

    table.campaign.gm = Visitor(table.site).log_in()
    table.campaign.start_clock(days=4)
    entry = table.graze()
    for page in ("", "vehicles/", "workshop/", "log/"):
        assert "Rhand" in table.campaign.gm.page(f"/{table.campaign.path}{page}")
    assert table.campaign.days_passed == 0

    redis.start()
    table.wait_for_day(4)
    table.assert_logged([entry])
    table.assert_time_passed_once(days=4)


@on_many_machines
def test_every_process_outlives_a_restart_of_postgresql(table, postgresql):
    worker, _ = table.start_celery()
    table.campaign.start_clock(days=8)
    table.wait_for_day(1)
    postgresql.stop()
    try:
        answer = table.site.request("GET", "/health/")
        worker.wait_to_say("OperationalError")
    finally:
        postgresql.start()
    assert (answer.status, answer.json()["database"]) == (503, "down")
    table.wait_for_day(8)
    table.assert_time_passed_once(days=8)


def test_sixteen_clients_hit_one_vehicle_while_time_passes(table):
    campaign, truck = table.campaign, table.truck
    if table.hosted:
        table.web.stop()
        table.site.gunicorn(workers=2)
    table.start_celery()
    campaign.post("people/", name="Rosa", repair_skill=6)
    campaign.start_clock(days=3000)
    table.wait_for_day(1)

    def fire(client):
        aim = ["Power train", "Suspension"][client % 2]
        return [campaign.hit(truck, pen=20, aim=aim) for _ in range(12)]

    def advance_by_hand():
        body = {"days": 20, "from_date": campaign.get()["date"]}
        return table.gm.send("POST", f"/api/v1/{campaign.path}advance/", json=body).status_code

    with ThreadPoolExecutor(16) as clients:
        bursts = [clients.submit(fire, client) for client in range(16)]
        answers = {advance_by_hand()}
        while not all(burst.done() for burst in bursts):
            answers.add(advance_by_hand())
    campaign.post("clock/stop/")

    assert answers <= {200, 409}
    hits = [entry for burst in bursts for entry in burst.result()]
    events = campaign.events()
    assert len(set(hits)) == [event["kind"] for event in events].count("round") == 16 * 12
    table.assert_logged(hits)
    assert campaign.days_logged() == campaign.days_passed
    vehicle = campaign.get(f"vehicles/{truck}/")
    lost = vehicle["functions_lost"]
    assert {loss["function"] for loss in lost} == lost_by_the_log(events, vehicle["name"])
    jobs = [job for job in campaign.every("jobs/") if job["vehicle"] == truck]
    open_jobs = sorted(job["system"] for job in jobs if job["state"] == "open")
    assert open_jobs == sorted({loss["system"] for loss in lost})
    assert not any("Traceback" in process.output for process in table.site.processes)


def lost_by_the_log(events, name):
    lost = set()
    for event in events:
        words = event["words"]
        named = {part for part in ("Motor", "Cooling", "Wheels", "Springs") if part in words}
        if words.startswith(f"{name} loses"):
            assert not named & lost
            lost |= named
        elif words.startswith(f"{name}:") and event["kind"] == "repaired":
            assert named <= lost
            lost -= named
    return lost
