"""Moving the date by hand."""

import datetime
import random

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from campaign import limits
from campaign.models import Campaign, Entry, Event
from tests.game import START, day, fresh, snapshot
from tests.play import MOVES, Player, act, any_move, muster, rolled_back
from tests.repairs.workshop import BRAKES, DOORS, jobs_of, on


def set_date(game, date):
    Campaign.objects.filter(pk=game.id).update(date=date)


def test_to_a_date_counts_the_leap_day_of_2352(game):
    game.advance(to_date="2352-03-01")
    assert game.words()[-1] == "1,096 days pass, to 1 March 2352."


def test_two_gms_advancing_from_one_date_pass_one_day(game):
    game.advance(1)
    errors = game.join("co", "gm").refused("advance/", from_date=START, days=1)
    assert errors == {"__all__": "The date has already moved, to 2 March 2349."}
    assert game.campaign.date == day(1)


def test_a_player_cannot_advance(game):
    assert game.join().post("advance/", from_date=START, days=1).status_code == 403


@pytest.mark.parametrize(
    ("data", "field"),
    [
        ({}, "days"),
        ({"days": 0}, "days"),
        ({"days": -3}, "days"),
        ({"days": 1.5}, "days"),
        ({"days": limits.DAYS + 1}, "days"),
        ({"days": 1, "to_date": day(1)}, "days"),
        ({"to_date": day(0)}, "to_date"),
        ({"to_date": day(-1)}, "to_date"),
        ({"to_date": day(limits.DAYS + 1)}, "to_date"),
        ({"to_date": "2349-02-30"}, "to_date"),
        ({"to_date": "9999-12-31"}, "to_date"),
        ({"until_ready": 999}, "until_ready"),
    ],
)
def test_absurd_advances_are_refused_by_name(game, data, field):
    assert list(game.refused("advance/", from_date=START, **data)) == [field]


def test_the_calendar_can_be_played_to_its_last_day_and_no_further(game, rolls):
    set_date(game, limits.LAST_DATE - datetime.timedelta(2))
    rosa, [job, _] = game.technician(), jobs_of(game, "MIN", "NO_REP")
    game.advance(until_ready=job.vehicle)
    game.advance(1)
    game.do(f"people/{rosa.pk}/health/", health="wounded", days=limits.DAYS)
    errors = game.refused("advance/", from_date=limits.LAST_DATE, days=1)
    assert errors == {"days": "The calendar ends on 31 December 9899."}
    assert "days" in game.refused("clock/start/", pace=1)
    assert "Truck 2" in game.page("workshop/")


def test_the_calendar_can_be_played_from_its_first_day(game):
    set_date(game, limits.FIRST_DATE)
    game.undo(game.advance(1))
    assert game.campaign.date == limits.FIRST_DATE


class TestStoppingWhenNeeded:
    def test_a_failure_stops_it_at_the_end_of_that_day(self, game, rolls):
        rolls.append(13)
        game.stock(1)
        game.technician(hours=5)
        [job] = jobs_of(game, "MAJ")
        game.advance(30, stop_when_needed=True)
        assert game.words(kind__in=["advanced", "cut_short"]) == [
            "4 days pass, to 5 March 2349.",
            "A repair failed.",
        ]
        assert (game.campaign.date, fresh(job).hours_left) == (day(4), 4)

    def test_the_opposition_never_stops_it(self, game):
        jobs_of(game, "MAJ", side=game.opposition)
        game.advance(30, stop_when_needed=True)
        assert game.campaign.date == day(30)


class TestUntilReady:
    @pytest.fixture
    def job(self, game, rolls):
        game.stock(1)
        self.rosa = game.technician()
        return game.damage(game.vehicle(), BRAKES, "MAJ")

    @pytest.mark.parametrize(("first", "days"), [([], 2), ([13, 13], 4), ([18], 10)])
    def test_it_ends_on_the_day_the_last_job_passes(self, game, job, rolls, first, days):
        rolls += first
        game.advance(until_ready=job.vehicle)
        assert (game.campaign.date, game.status(job.vehicle)) == (day(days), "ready")

    def test_it_does_not_wait_for_other_vehicles(self, game, job):
        game.damage(job.vehicle, DOORS)
        jobs_of(game, "NO_REP")
        game.advance(until_ready=job.vehicle)
        assert game.campaign.date == day(3)

    def test_it_waits_for_a_wounded_technician(self, game, job):
        game.do(f"people/{self.rosa.pk}/health/", health="wounded", days=5)
        game.advance(until_ready=job.vehicle)
        assert (game.campaign.date, game.status(job.vehicle)) == (day(6), "ready")

    def test_it_stops_and_says_so_when_ruined_parts_will_not_be_replaced(self, game, job, rolls):
        rolls.append(18)
        game.settings(auto_order=False)
        game.advance(until_ready=job.vehicle)
        assert game.campaign.date == day(3)
        assert "not ready" in game.words(kind="cut_short")[0]

    def test_it_stops_for_a_roll_at_the_table(self, game, job):
        game.settings(rolls_at_table=True)
        game.advance(until_ready=job.vehicle)
        assert (game.campaign.date, fresh(job).hours_left) == (day(2), 0)

    def test_it_gives_up_a_year_late_on_a_roll_that_never_passes(self, game, job, rolls):
        rolls += [13] * 999
        game.advance(until_ready=job.vehicle)
        assert game.campaign.date == day(2 + 365)

    def test_a_vehicle_with_no_date_or_no_damage_is_refused(self, game, job):
        game.do(on(job, "hold"), held=True)
        for vehicle, why in [(job.vehicle, "has no date"), (game.vehicle(), "needs no repair")]:
            errors = game.refused("advance/", from_date=START, until_ready=vehicle)
            assert why in errors["until_ready"]


def test_an_advance_takes_the_same_queries_for_many_jobs_as_for_few(
    game, rolls, django_assert_max_num_queries
):
    game.technician(), game.technician()
    jobs_of(game, *["MIN", "MAJ", "REP"] * 5)
    with django_assert_max_num_queries(26):
        game.do("advance/", from_date=START, days=365)


def story(after):
    """The state and the events, less the ids and entry numbers that slicing changes."""
    rows = [
        (model, {k: v for k, v in row.items() if k not in ("id", "source", "sources")})
        for (model, _), row in snapshot().items()
    ]
    events = Event.objects.filter(entry__number__gt=after).exclude(kind="advanced").order_by("id")
    told = events.values_list("date", "kind", "data", "vehicle_id", "person_id", "side_id")
    return sorted(rows, key=repr), list(told)


WORKSHOP_MOVES = [
    route
    for route in MOVES
    if route.startswith(("jobs/", "losses/", "stock/", "orders/", "people/", "edit/", "advance/"))
    or route.endswith(("/losses/", "/strip/", "vehicles/<int:pk>/edit/"))
] + ["vehicles/<int:pk>/losses/"] * 3


def test_time_slices_evenly_through_the_database(game):
    muster(game)

    def advance_by(steps):
        with rolled_back():
            after = Entry.objects.latest("number").number
            for days in steps:
                act(game.member, "advance/", from_date=game.campaign.date, days=days)
            return story(after)

    @settings(
        max_examples=8,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.integers(0, 2**32))
    def check(seed):
        rng = random.Random(seed)
        with rolled_back():
            Campaign.objects.update(seed=seed, rolls_at_table=rng.random() < 0.25)
            player = Player(game.member, rng)
            game.member.campaign = game.campaign
            for _ in range(45):
                player.play(any_move(rng, WORKSHOP_MOVES))
            steps = [rng.choice([1, 1, 1, 2, 7]) for _ in range(12)]
            assert advance_by(steps) == advance_by([sum(steps)])

    check()
