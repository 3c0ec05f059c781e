"""Technicians, their hours, and the Success Roll."""

import pytest

from campaign.models import Event
from tests.game import day, fresh
from tests.repairs.workshop import dates_of, jobs_of, now, on, on_order, plan

pytestmark = pytest.mark.usefixtures("rolls")


@pytest.fixture
def game(game):
    game.stock(20)
    return game


def last_roll():
    return Event.objects.filter(kind__in=["roll_passed", "roll_failed"]).latest("id").data


@pytest.mark.parametrize(
    ("level", "hours", "odds", "used"),
    [
        ("MIN", 4, 13, {}),
        ("MAJ", 16, 10, {"spares": 1}),
        ("REP", 40, 9, {"spares": 2, "critical": 1}),
        ("NO_REP", 56, 10, {"replacement": 1}),
    ],
)
def test_each_level_has_its_hours_parts_and_odds(game, level, hours, odds, used):
    game.technician(repair_skill=0, hours=4)
    for part in ("critical", "replacement"):
        game.stock(20, part, "Driver compartment")
    [job] = jobs_of(game, level)
    game.advance(20)
    assert (fresh(job).closed_on, last_roll()["target"]) == (day(hours // 4), odds)
    for part in ("spares", "critical", "replacement"):
        assert game.in_stock(part) == 20 - used.get(part, 0)


def test_sixteen_hours_are_rolled_for_on_the_second_day(game):
    game.technician()
    jobs_of(game, "MAJ")
    game.advance(9)
    assert dates_of("roll_passed") == [day(2)]


def test_eight_hours_see_two_of_three_small_jobs_done(game):
    game.technician()
    jobs = jobs_of(game, "MIN", "MIN", "MIN")
    game.advance(1)
    assert now(jobs, "hours_left") == [0, 0, 4]
    assert now(jobs, "rolls") == [1, 1, 0]


@pytest.mark.parametrize(
    ("campaigns", "own", "target"),
    [("field", "", 11), ("workshop", "", 13), ("depot", "", 15), ("depot", "field", 11)],
)
def test_target_is_base_odds_plus_skill_plus_facility(game, campaigns, own, target):
    game.technician(repair_skill=3)
    [job] = jobs_of(game, "MAJ")
    game.settings(facility=campaigns)
    game.edit(f"vehicles/{job.vehicle_id}/edit/", facility=own)
    game.advance(2)
    assert last_roll()["target"] == target


@pytest.mark.parametrize(("roll", "state"), [(12, "done"), (13, "open")])
def test_a_roll_passes_at_or_under_the_target(game, rolls, roll, state):
    rolls.append(roll)
    game.technician()
    [job] = jobs_of(game, "MAJ")
    game.advance(2)
    assert fresh(job).state == state


def test_the_roll_uses_the_skill_of_whoever_worked_the_last_hour(game):
    game.technician("Expert", 6, hours=15)
    novice = game.technician("Novice", 0, hours=1)
    [job] = jobs_of(game, "MAJ")
    game.advance(1)
    assert fresh(job).hours_left == 1  # a job has one technician at a time
    game.do(on(job, "pin"), technician=novice)
    game.advance(1)
    assert (last_roll()["person"], last_roll()["target"]) == ("Novice", 10)


def test_failure_needs_half_the_hours_again_and_work_goes_on_that_day(game, rolls):
    rolls.append(16)
    game.technician(hours=19)
    [job] = jobs_of(game, "MAJ")
    game.advance(1)
    assert (fresh(job).hours_left, fresh(job).reserved, game.in_stock()) == (5, {"spares": 1}, 20)
    assert game.words(kind="roll_failed") == [
        "Rosa fails the Success Roll on Truck 1, Driver compartment. It needs 8 hours more."
    ]


def test_failure_frees_the_technician_for_a_higher_job(game, rolls):
    rolls.append(16)
    game.technician()
    first, second = jobs_of(game, "MAJ", "MAJ")
    game.advance(1)
    game.do(on(second, "move"), ahead_of=first)
    game.advance(2)
    assert now([first, second], "hours_left") == [8, 8]
    assert (fresh(first).rolls, fresh(first).technician) == (1, None)


def test_a_miss_by_five_ruins_the_parts_and_new_ones_wait_for_morning(game, rolls):
    rolls.append(17)
    game.technician(hours=24)
    [job] = jobs_of(game, "MAJ")
    game.advance(1)
    assert (fresh(job).hours_left, fresh(job).reserved, game.in_stock()) == (8, {}, 19)
    game.advance(1)
    assert (fresh(job).state, fresh(job).spent, game.in_stock()) == ("done", {"spares": 2}, 18)


def test_technicians_go_by_hours_then_skill_then_seniority(game):
    senior, junior = game.technician("Senior"), game.technician("Junior")
    skilled, tireless = game.technician("Skilled", 5), game.technician("Tireless", 0, hours=9)
    jobs = jobs_of(game, "MAJ", "MAJ", "MAJ", "MAJ")
    game.advance(1)
    assert now(jobs, "technician") == [tireless, skilled, senior, junior]


def test_a_technician_takes_pinned_then_begun_then_the_highest(game):
    rosa = game.technician()
    begun, pinned, highest = jobs_of(game, "MAJ", "MAJ", "MAJ")
    game.advance(1)
    game.do(on(highest, "move"), ahead_of=begun)
    game.do(on(pinned, "pin"), technician=rosa)
    game.advance(9)
    assert now([pinned, begun, highest], "closed_on") == [day(3), day(4), day(6)]


def test_pinning_shows_each_technicians_days_before_it_is_confirmed(game):
    slow, _ = game.technician("Slow", hours=1), game.technician("Quick")
    [job] = jobs_of(game, "MAJ")
    page = game.page(on(job, "pin"))
    assert "Slow: 16 days" in page and "Quick: 2 days" in page
    game.do(on(job, "pin"), technician=slow)
    game.advance(20)
    assert fresh(job).closed_on == day(16)


def test_only_a_living_technician_of_the_side_can_be_pinned(game):
    [job] = jobs_of(game, "MIN")
    dead = game.technician("Dead")
    game.do(f"people/{dead.pk}/health/", health="killed")
    for person in (game.person(), game.technician(side=game.opposition), dead):
        assert "technician" in game.refused(on(job, "pin"), technician=person)


def test_a_job_pinned_to_the_wounded_frees_its_parts_until_they_are_back(game):
    rosa, _ = game.technician(), game.technician("Other")
    [job] = jobs_of(game, "MAJ")
    game.do(on(job, "pin"), technician=rosa)
    game.advance(1)
    game.do(f"people/{rosa.pk}/health/", health="wounded", days=3)
    game.advance(2)
    assert (fresh(job).hours_left, fresh(job).reserved) == (8, {})
    assert "Its pinned technician cannot work" not in plan(game)  # she is back tomorrow
    game.advance(1)
    assert dates_of("recovered") == dates_of("repaired") == [day(4)]


def test_a_vehicle_that_is_away_gets_no_work_and_keeps_its_progress(game):
    game.technician(hours=6)
    away, other = jobs_of(game, "MAJ", "MAJ")
    game.advance(1)
    game.edit(f"vehicles/{away.vehicle_id}/edit/", away=True)
    assert "The vehicle is away" in plan(game)
    game.advance(3)
    assert (now([away, other], "hours_left"), fresh(away).reserved) == ([10, 0], {})
    game.edit(f"vehicles/{away.vehicle_id}/edit/", away=False)
    game.advance(2)
    assert fresh(away).state == "done"


def test_a_job_that_is_not_moving_says_why(game):
    first, second = jobs_of(game, "MAJ", "MAJ")
    assert plan(game).count('class="why">No technician is fit to work') == 2
    rosa = game.technician()
    assert "Waits for a free technician. Work starts 4 March." in plan(game)
    game.do(on(first, "hold"), held=True)
    assert 'class="why">On hold' in plan(game)
    game.do(on(second, "pin"), technician=rosa)
    game.do(f"people/{rosa.pk}/health/", health="killed")
    assert "Its pinned technician cannot work" in plan(game)


def test_removing_a_driver_who_is_also_the_technician_leaves_the_job_its_progress(game):
    [job] = jobs_of(game, "MAJ")
    rosa = game.technician(vehicle=job.vehicle, role="driver")
    game.do(on(job, "pin"), technician=rosa)
    game.advance(1)
    game.do(f"people/{rosa.pk}/remove/")
    job = fresh(job)
    assert (job.hours_left, job.pinned, job.technician) == (8, None, None)
    assert game.status(job.vehicle) == "no_driver"
    assert "Rosa is pinned to Truck 1" in game.page("log/")
    for path in ("", "workshop/", "people/", "vehicles/", f"vehicles/{job.vehicle_id}/"):
        game.page(path)
    game.technician("Next")
    game.advance(1)
    assert fresh(job).state == "done"


@pytest.mark.parametrize("field", ["side", "repair_skill"])
def test_a_technician_who_changes_side_or_trade_leaves_their_jobs(game, field):
    rosa = game.technician()
    [job] = jobs_of(game, "MAJ")
    game.do(on(job, "pin"), technician=rosa)
    game.advance(1)
    game.edit(f"people/{rosa.pk}/edit/", **{field: game.opposition if field == "side" else None})
    game.advance(5)
    assert (fresh(job).hours_left, fresh(job).pinned) == (8, None)


def test_technicians_and_stock_serve_their_own_side_only(game):
    game.technician()
    [theirs] = jobs_of(game, "MAJ", side=game.opposition)
    game.advance(9)
    assert (fresh(theirs).hours_left, fresh(theirs).reserved, on_order()) == (16, {}, [])
    assert "Truck 1" not in plan(game.join(), side=game.opposition.pk)

    rival = game.join("rival", side=game.opposition)
    page = plan(rival, side=game.party.pk)
    assert "Truck 1" in page and "Rosa" not in page and "20 spares" not in page


class TestDuringPlay:
    def test_hours_leave_the_date_and_come_out_of_the_next_day(self, game):
        rosa = game.technician()
        [job] = jobs_of(game, "MAJ")
        game.do(on(job, "hours"), technician=rosa, hours=5)
        assert (fresh(job).hours_left, game.campaign.date) == (11, day(0))
        errors = game.refused(on(job, "hours"), technician=rosa, hours=4)
        assert errors == {"hours": "Rosa has 3 hours left today."}
        game.advance(1)
        assert (fresh(job).hours_left, fresh(rosa).hours_used) == (8, 0)

    def test_the_last_hour_brings_the_roll_which_can_be_typed(self, game):
        rosa = game.technician()
        [job] = jobs_of(game, "MIN")
        assert "roll" in game.refused(on(job, "hours"), technician=rosa, hours=8, roll=19)
        game.do(on(job, "hours"), technician=rosa, hours=8, roll=15)
        assert (fresh(job).state, fresh(rosa).hours_used) == ("done", 4)
        assert (last_roll()["roll"], last_roll()["typed"]) == (15, True)

    def test_a_job_that_cannot_be_worked_says_why(self, game):
        rosa, other = game.technician(), game.technician("Other")
        held, short, pinned, away = jobs_of(game, "MIN", "REP", "MIN", "MIN")
        game.do(on(held, "hold"), held=True)
        game.do(on(pinned, "pin"), technician=other)
        game.edit(f"vehicles/{away.vehicle_id}/edit/", away=True)
        for job, why in [(held, "hold"), (short, "parts"), (pinned, "pinned"), (away, "away")]:
            assert why in str(game.refused(on(job, "hours"), technician=rosa, hours=1))

    def test_ruined_parts_are_not_replaced_until_morning(self, game):
        rosa = game.technician(hours=24)
        [job] = jobs_of(game, "MAJ")
        game.do(on(job, "hours"), technician=rosa, hours=16, roll=18)
        assert "parts" in str(game.refused(on(job, "hours"), technician=rosa, hours=1))
        assert game.in_stock() == 19

    @pytest.mark.parametrize("hours", [0, -1, 25, "many"])
    def test_absurd_hours_are_refused(self, game, hours):
        rosa, [job] = game.technician(), jobs_of(game, "MAJ")
        assert "hours" in game.refused(on(job, "hours"), technician=rosa, hours=hours)


class TestRollsAtTheTable:
    @pytest.fixture
    def job(self, game):
        game.settings(rolls_at_table=True)
        self.rosa = game.technician()
        job, self.other = jobs_of(game, "MAJ", "MAJ")
        assert "16 hours more" in str(game.refused(on(job, "roll"), roll=3))
        game.advance(3)
        return fresh(job)

    def test_the_job_waits_with_its_parts_while_the_technician_moves_on(self, game, job):
        assert (job.state, job.rolls, job.reserved) == ("open", 0, {"spares": 1})
        assert (fresh(self.other).hours_left, dates_of("roll_wanted")) == (8, [day(2)])
        assert "Waits for its Success Roll" in plan(game)
        assert "only waits" in str(game.refused(on(job, "hours"), technician=self.rosa, hours=1))

    @pytest.mark.parametrize(
        ("roll", "hours_left", "spares"), [(12, 0, 19), (13, 8, 20), (17, 8, 19), (None, 0, 19)]
    )
    def test_the_roll_is_typed_or_left_to_the_site(self, game, job, roll, hours_left, spares):
        game.do(on(job, "roll"), roll=roll)
        assert (fresh(job).hours_left, game.in_stock()) == (hours_left, spares)
        assert (last_roll()["typed"], last_roll()["person"]) == (roll is not None, "Rosa")

    @pytest.mark.parametrize("roll", [2, 19])
    def test_an_impossible_roll_is_refused(self, game, job, roll):
        assert game.refused(on(job, "roll"), roll=roll) == {"roll": "Enter a number from 3 to 18."}

    def test_the_site_makes_waiting_rolls_once_the_setting_is_off(self, game, job):
        game.settings(rolls_at_table=False)
        game.advance(1)
        assert fresh(job).closed_on == day(4)
