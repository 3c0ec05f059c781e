"""The clock, and the game sessions that stop it."""

import datetime
import html
from types import SimpleNamespace

import pytest
from django.db import OperationalError
from django.utils import timezone

from campaign import limits
from campaign.models import Campaign, Entry, Event
from repairs import tasks
from repairs.actions import time
from repairs.models import GameSession, Job
from tests.game import Game, day, snapshot
from tests.play import rolled_back
from tests.repairs.workshop import dates_of, jobs_of


@pytest.fixture(autouse=True)
def real(monkeypatch):
    """Real time, which passes only when the test says."""
    real = SimpleNamespace(now=timezone.now().replace(hour=12, minute=0, second=0, microsecond=0))
    monkeypatch.setattr(timezone, "now", lambda: real.now)

    def wait(**span):
        real.now += datetime.timedelta(**span)
        for campaign_id in tasks.clocks_due():
            tasks.run_clock(campaign_id)

    real.wait = wait
    return real


def dashboard(seat):
    return html.unescape(seat.page())


def test_a_new_campaigns_clock_is_stopped(game, real):
    real.wait(days=30)
    assert game.campaign.date == day(0)


def test_days_pass_at_the_pace(game, real):
    game.do("clock/start/", pace=4)
    real.wait(hours=5, minutes=59)
    assert game.campaign.date == day(0)
    real.wait(minutes=1)
    assert game.campaign.date == day(1)
    real.wait(hours=17)  # late, which must not put the next day off
    real.wait(hours=1)
    assert (game.campaign.date, game.last_entry.actor_name) == (day(4), "The clock")


@pytest.mark.parametrize(("asked", "days"), [(None, 7), (10, 10)])
def test_a_months_break_goes_no_further_than_the_limit(game, real, asked, days):
    game.do("clock/start/", pace=1, days=asked)
    real.wait(days=30)
    assert (game.campaign.date, tasks.clocks_due()) == (day(days), [])
    assert "It reached its limit." in dashboard(game)
    assert "limit" in str(game.refused("clock/resume/"))


def test_an_advance_by_hand_counts_towards_the_limit(game, real):
    game.do("clock/start/", pace=1)
    game.advance(9)
    real.wait(days=3)
    assert (game.campaign.date, game.campaign.clock_running) == (day(9), False)


@pytest.mark.parametrize("stop_when_needed", [False, True])
def test_a_week_off_catches_up_to_the_very_same_result(game, real, stop_when_needed):
    game.stock(3)
    game.technician(repair_skill=0), game.technician("Ben", 0, hours=12)
    jobs_of(game, "MAJ", "REP", "MIN", "MAJ", "NO_REP", "MAJ")
    game.do("clock/start/", pace=3, days=30, stop_when_needed=stop_when_needed)
    start = real.now

    def after(*waits):
        real.now = start
        with rolled_back():
            for hours in waits:
                real.wait(hours=hours)
            events = Event.objects.exclude(kind__in=["advanced", "cut_short"]).order_by("id")
            rows = [row | {"id": None} for row in snapshot().values()]
            told = list(events.values_list("date", "kind", "data"))
            assert dates_of("roll_failed")
            return sorted(rows, key=repr), told, game.campaign.clock_due

    assert after(7 * 24) == after(*[4] * 42)


def test_a_task_run_twice_or_early_changes_nothing(game, real):
    game.do("clock/start/", pace=1)
    tasks.run_clock(game.id)
    real.wait(days=1)
    entry = game.last_entry
    tasks.run_clock(game.id)
    assert (game.campaign.date, game.last_entry) == (day(1), entry)


@pytest.mark.parametrize(
    ("cause", "days", "why"),
    [
        ("failure", 2, "A repair failed."),
        ("block", 1, "A job is blocked."),
        ("table", 2, "A Success Roll is to be made at the table."),
    ],
)
def test_each_cause_stops_it_once_and_resuming_does_not_catch_up(
    game, real, rolls, cause, days, why
):
    rolls += [13] * (cause == "failure")
    game.settings(auto_order=False, rolls_at_table=cause == "table")
    game.technician()
    game.stock(int(cause != "block"))
    jobs_of(game, "MAJ")
    game.do("clock/start/", pace=1, days=20, stop_when_needed=True)
    real.wait(days=9)
    assert (game.campaign.date, game.campaign.clock_running) == (day(days), False)
    assert why in dashboard(game)

    real.wait(days=5)
    game.do("clock/resume/")
    real.wait(hours=23)
    assert game.campaign.date == day(days)
    real.wait(days=4, hours=1)
    assert (game.campaign.date, game.campaign.clock_running) == (day(days + 5), True)


def test_a_gm_can_stop_it(game, real):
    game.do("clock/start/", pace=1)
    assert game.join().post("clock/stop/").status_code == 403
    game.do("clock/stop/")
    real.wait(days=3)
    assert game.campaign.date == day(0)


@pytest.mark.parametrize("days", [2, 7], ids=["running", "at its limit"])
def test_an_undone_advance_of_the_clocks_stays_undone(game, real, days):
    game.do("clock/start/", pace=1)
    real.wait(days=days)
    game.undo()
    real.wait(days=3)
    assert game.campaign.date == day(0)
    assert "The clock is stopped. A GM undid" in dashboard(game)


@pytest.mark.parametrize("pace", [0, -1, limits.PACE + 1, "nan", "inf", "fast", None])
def test_an_absurd_pace_is_refused_by_name(game, pace):
    assert list(game.refused("clock/start/", pace=pace)) == ["pace"]


@pytest.mark.parametrize("days", [0, -1, limits.DAYS + 1])
def test_an_absurd_limit_is_refused_by_name(game, days):
    assert list(game.refused("clock/start/", pace=1, days=days)) == ["days"]


@pytest.mark.parametrize(("pace", "days"), [(0.001, 1), (limits.PACE, limits.DAYS)])
def test_the_slowest_and_the_fastest_pace_work(game, real, pace, days):
    game.do("clock/start/", pace=pace, days=limits.DAYS)
    real.wait(days=1001)
    assert game.campaign.date == day(days)


def test_one_campaigns_fault_holds_up_no_other_and_its_gm_is_told(game, real, caplog):
    other = Game(gm="other")
    jobs_of(game, "MIN")
    for each in (game, other):
        each.do("clock/start/", pace=1)
    Job.objects.update(level="??")
    real.wait(days=1)
    assert (game.campaign.date, other.campaign.date, tasks.clocks_due()) == (day(0), day(1), [])
    assert f"Campaign {game.id} could not be advanced" in caplog.text
    Job.objects.update(level="MIN")
    assert tasks.FAULT in dashboard(game)


def test_a_busy_database_leaves_the_clock_due_for_the_next_sweep(game, real, monkeypatch):
    def locked(change, now):
        raise OperationalError("database is locked")

    game.do("clock/start/", pace=1)
    monkeypatch.setattr(time, "run_clock", locked)
    with pytest.raises(OperationalError):
        real.wait(days=1)
    assert tasks.clocks_due() == [game.id]


def test_a_deleted_campaigns_clock_stands_still(game, real):
    game.do("clock/start/", pace=1)
    Campaign.objects.update(deleted_at=real.now)
    real.wait(days=2)
    tasks.run_clock(game.id)
    assert game.campaign.date == day(0)


class TestGameSessions:
    @pytest.fixture
    def close(self, game):
        game.do("sessions/new/", notes="The bridge")
        return f"sessions/{GameSession.objects.get().pk}/close/"

    def test_the_clock_stands_still_while_one_is_open(self, game, real):
        game.do("clock/start/", pace=1)
        game.do("sessions/new/")
        real.wait(days=3)
        assert game.campaign.date == day(0)
        assert "game session is open" in str(game.refused("clock/start/", pace=1))
        game.advance(1)

    def test_one_left_open_for_a_day_reminds_the_gm(self, game, real, close):
        assert "more than a day" not in dashboard(game)
        real.wait(hours=25)
        assert "Game session 1 has been open for more than a day" in dashboard(game)

    def test_only_one_is_open_and_it_closes_once(self, game, close):
        assert "Game session 1 is still open" in str(game.refused("sessions/new/"))
        game.do(close)
        assert "already closed" in str(game.refused(close))
        game.do("sessions/new/")
        assert game.words()[-1] == "Game session 2 opens."

    def test_downtime_is_spread_until_the_next_one_dawns(self, game, real, close):
        game.do(close, days=10, next_session=timezone.localdate() + datetime.timedelta(7))
        dawn = timezone.localtime().replace(hour=0, minute=0) + datetime.timedelta(7)
        real.wait(seconds=(dawn - real.now).total_seconds() - 1)
        assert game.campaign.date == day(9)
        real.wait(seconds=2)
        assert (game.campaign.date, game.campaign.clock_running) == (day(10), False)

    @pytest.mark.parametrize("in_days", [None, -1, 0, 400])
    def test_downtime_needs_a_real_date_in_the_coming_year(self, game, close, in_days):
        date = None if in_days is None else timezone.localdate() + datetime.timedelta(in_days)
        assert list(game.refused(close, days=10, next_session=date)) == ["next_session"]
        assert GameSession.objects.get().closed_at is None

    def test_players_read_the_notes_but_not_the_gms(self, game, close):
        game.do(close, notes="We crossed", gm_notes="It was mined")
        game.edit(close.replace("close", "edit"), notes="We swam")
        page = game.join().page("sessions/")
        assert "We swam" in page and "mined" not in page

    def test_opening_one_tells_what_happened_since_last_time(self, game, close, rolls):
        rolls.append(13)
        ada = game.technician("Ada")
        jobs_of(game, "MAJ")
        game.do(f"people/{ada.pk}/health/", health="wounded", days=2)
        game.do(close)
        game.advance(12)
        game.do("sessions/new/")
        page = dashboard(game).split("ince last time")[1]
        for words in ("Ada is fit again", "Arrived: 1 spare", "Ada fails", "repaired."):
            assert words in page

    def test_undoing_a_close_takes_a_later_start_of_the_clock_with_it(self, game, close):
        game.do(close)
        closed = game.last_entry
        game.do("clock/start/", pace=1)
        game.undo(closed, up_to=game.last_entry.pk)
        assert not game.campaign.clock_running
        assert Entry.objects.filter(undone=True).count() == 2
