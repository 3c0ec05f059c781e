"""The dates that a plan gives."""

import pytest

from campaign.models import Campaign
from repairs import tasks
from repairs.models import Forecast
from repairs.queries.outlook import repairs_for
from repairs.rules import forecast
from repairs.rules.model import Work, Worker
from repairs.rules.scheduler import Shop
from tests.game import START, day, fresh, snapshot
from tests.repairs.workshop import BRAKES, DOORS, STEERING, WHEELS, jobs_of, on, plan
from vehicles.models import Loss


@pytest.fixture
def truck(game):
    game.technician()
    game.stock(9)
    return game.vehicle()


def dates(game, vehicle):
    tasks.make_forecast(game.id)
    return repairs_for(game.campaign, [game.condition(vehicle)])[vehicle.pk]


def test_the_best_case_dates_are_the_real_ones_when_every_roll_passes(game, truck, rolls):
    game.damage(truck, DOORS, "NO_REP")
    game.damage(truck, WHEELS, "MAJ")
    told = dates(game, truck)
    assert (told.moves.best, told.whole.best) == (day(2), day(14))
    for days, status in [(1, "immobile"), (1, "damaged"), (11, "damaged"), (1, "ready")]:
        game.advance(days)
        assert game.status(truck) == status


def test_a_jury_rig_brings_forward_only_the_day_it_moves(game, truck):
    game.damage(truck, STEERING, "NO_REP")
    game.do(f"losses/{Loss.objects.get().pk}/rig/")
    told = dates(game, truck)
    assert (told.moves.best, told.whole.best) == (day(1), day(14))


@pytest.mark.parametrize(("odds", "days"), [(14, 2), (13, 2), (12, 3), (11, 3)])
def test_likely_is_four_times_in_five(odds, days):
    """Targets of 13 and up pass four times in five; 11 and 12 take a second try for that."""
    for number in range(1, 21):
        job = Work(1, number, "repair", 1, 1, hours=16, hours_left=16, odds=odds)
        runs = forecast.trials(Shop(START, [job], [Worker(1, 1, skill=0, hours=8)]))
        assert forecast.likely(forecast.Goal([[1]]), runs) == day(days)


def test_the_likely_date_holds_as_days_pass_and_other_jobs_come(game, truck, rolls):
    game.stock(1, "critical", "Driver compartment")
    game.damage(truck, BRAKES, "REP")
    first = dates(game, truck).whole
    assert first.likely > first.best
    for _ in range(4):
        jobs_of(game, "MIN")
        game.advance(1)
        assert dates(game, truck).whole == first
    assert f"likely {first.likely.day} March" in plan(game)


def test_no_forecast_or_preview_depends_on_the_real_dice(game, truck):
    jobs_of(game, "MAJ", "REP", "MAJ", "MAJ")
    before, seen, happened = snapshot(), set(), set()
    for seed in "abcd":
        Campaign.objects.update(seed=seed, forecast_due=True)
        tasks.make_forecast(game.id)
        preview = game.page("advance/preview/", from_date=START, days=30)
        seen.add((str(Forecast.objects.get(side=game.party).data), preview))
        entry = game.advance(30)
        happened.add(tuple(game.words(entry=entry)))
        game.undo(entry)
    Campaign.objects.update(seed="tests")
    assert (len(seen), snapshot()) == (1, before)
    assert len(happened) > 1 and "Truck 1" in preview


def test_with_no_date_the_plan_says_what_is_missing(game, truck):
    job = game.damage(truck)
    game.do(on(job, "cancel"))
    assert dates(game, truck).whole == (None, None)
    assert "no job is open on Driver compartment" in plan(game)


def test_a_side_with_damage_and_no_jobs_costs_no_other_its_likely_dates(game, truck):
    game.damage(truck)
    [theirs] = jobs_of(game, "MIN", side=game.opposition)
    game.do(on(theirs, "cancel"))
    tasks.make_forecast(game.id)
    both = [game.condition(truck), game.condition(theirs.vehicle)]
    assert repairs_for(game.campaign, both)[truck.pk].whole.likely == day(1)


def test_a_forecast_is_made_once_for_each_change(game, truck, django_assert_num_queries):
    game.damage(truck)
    assert tasks.forecasts_due() == [game.id]
    tasks.make_forecast(game.id)
    assert tasks.forecasts_due() == []
    with django_assert_num_queries(1):
        tasks.make_forecast(game.id)


def test_a_forecast_overtaken_by_a_change_is_thrown_away(game, truck, monkeypatch):
    job, simulate = game.damage(truck), tasks._forecasts

    def slowly(campaign):
        made = simulate(campaign)
        game.do(on(job, "hold"), held=True)
        return made

    monkeypatch.setattr(tasks, "_forecasts", slowly)
    tasks.make_forecast(game.id)
    assert (tasks.forecasts_due(), Forecast.objects.count()) == ([game.id], 0)
    assert fresh(job).held


def test_a_forecast_that_fails_is_not_tried_for_ever(game, truck, monkeypatch, caplog):
    game.damage(truck)
    monkeypatch.setattr(forecast, "trials", lambda shop: 1 / 0)
    assert dates(game, truck).whole == (day(1), None)
    assert tasks.forecasts_due() == [] and "could not be forecast" in caplog.text


@pytest.mark.parametrize(("days", "told"), [(7, "should be ready"), (1, "will not be ready")])
def test_a_player_is_told_whether_it_is_ready_by_the_next_game_session(game, truck, days, told):
    game.damage(truck, STEERING, "MAJ")
    game.do("clock/start/", pace=1, days=days)
    tasks.make_forecast(game.id)
    assert f"It {told} by the next game session" in game.join().page(f"vehicles/{truck.pk}/")
