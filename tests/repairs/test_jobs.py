"""Opening, ordering and closing jobs, and the GM's last word on losses."""

import pytest

from repairs.models import Job
from tests.game import Game, day, fresh
from tests.repairs.workshop import (
    BRAKES,
    COOLING,
    DOORS,
    MOTOR,
    SPRINGS,
    STEERING,
    WHEELS,
    jobs_of,
    on,
    plan,
    queue,
)
from vehicles.models import Loss

pytestmark = pytest.mark.usefixtures("rolls")

CAB = "Driver compartment"
HARMLESS = {"projectile": "lase", "aim": CAB, "dice": {"damage": 3}}


@pytest.fixture
def truck(game):
    game.technician()
    game.stock(9)
    return game.vehicle()


def on_loss(function, action):
    return f"losses/{Loss.objects.get(function=function).pk}/{action}/"


class TestOneJobForASystem:
    def test_a_milder_loss_joins_the_job_and_success_restores_both(self, game, truck):
        job = game.damage(truck, BRAKES, "MAJ")
        game.advance(1)
        assert game.damage(truck, STEERING, "MIN") == job
        assert (fresh(job).level, fresh(job).hours_left) == ("MAJ", 8)
        game.advance(1)
        assert game.status(truck) == "ready"

    def test_a_worse_loss_restarts_the_hours_and_frees_the_parts(self, game, truck):
        game.damage(truck, BRAKES, "MAJ")
        game.advance(1)
        job = game.damage(truck, STEERING, "REP")
        assert (job.level, job.hours_left, job.reserved, game.in_stock()) == ("REP", 40, {}, 9)

    def test_the_gm_can_lower_the_level(self, game, truck):
        job = game.damage(truck, BRAKES, "REP")
        game.do(on(job, "level"), level="MIN", note="Only a hose.")
        assert (fresh(job).hours_left, Loss.objects.get().level) == (4, "MIN")
        assert game.words()[-1].endswith("starts again as MIN: 4 hours. “Only a hose.”")

    def test_a_function_cannot_be_lost_twice(self, game, truck):
        game.damage(truck, BRAKES)
        path = f"vehicles/{truck.pk}/losses/"
        assert "functions" in game.refused(path, functions=[BRAKES], level="MIN")

    def test_the_job_closes_with_the_last_loss_cleared(self, game, truck):
        job = game.damage(truck, MOTOR)
        game.damage(truck, COOLING)
        game.do(on_loss("Motor", "clear"))
        assert (game.status(truck), fresh(job).state) == ("damaged", "open")
        game.do(on_loss("Cooling", "clear"))
        assert (game.status(truck), fresh(job).state) == ("ready", "cancelled")
        assert "still damaged" in str(game.refused(on(job, "reopen")))

    def test_a_verdict_shows_on_the_players_sheet(self, game, truck):
        game.damage(truck, BRAKES)
        game.do(on_loss("Brakes", "verdict"), note="Pulls to the left")
        assert "Pulls to the left" in game.join().page(f"vehicles/{truck.pk}/")


class TestPriority:
    def test_a_new_job_goes_last_unless_it_gets_a_vehicle_moving(self, game, truck):
        doors, brakes, wheels, motor = (
            game.damage(truck, function) for function in (DOORS, BRAKES, WHEELS, MOTOR)
        )
        assert queue() == [wheels, motor, doors, brakes]

    def test_the_gms_order_stands_when_a_new_job_goes_ahead(self, game):
        first, second = jobs_of(game, "MIN", "MIN", function=STEERING)
        [brakes] = jobs_of(game, "MIN")
        game.do(on(first, "move"))
        assert queue() == [second, brakes, first]
        [third] = jobs_of(game, "MIN", function=STEERING)
        assert queue() == [second, third, brakes, first]

    def test_room_is_made_between_jobs_that_share_a_priority(self, game, truck):
        doors, wheels, motor = (game.damage(truck, f) for f in (DOORS, WHEELS, MOTOR))
        game.do(on_loss("Motor", "rig"))
        assert queue() == [wheels, Job.objects.get(kind="rig"), motor, doors]

    def test_moving_a_job_to_where_it_is_logs_nothing(self, game):
        first, second = jobs_of(game, "MIN", "MIN")
        entry = game.last_entry
        game.do(on(first, "move"), ahead_of=second)
        game.do(on(first, "move"), ahead_of=first)
        game.do(on(second, "move"))
        assert game.last_entry == entry

    def test_a_job_cannot_go_ahead_of_another_sides(self, game):
        [ours], [theirs] = jobs_of(game, "MIN"), jobs_of(game, "MIN", side=game.opposition)
        assert "ahead_of" in game.refused(on(ours, "move"), ahead_of=theirs)

    def test_a_reopened_job_queues_as_a_new_one(self, game, truck):
        wheels, doors, motor, brakes = (
            game.damage(truck, function) for function in (WHEELS, DOORS, MOTOR, BRAKES)
        )
        for job in (wheels, doors):
            game.do(on(job, "cancel"))
            game.do(on(job, "reopen"))
        assert queue() == [motor, wheels, brakes, doors]


class TestCancelling:
    def test_a_reopened_job_starts_clean_and_does_not_replay_its_roll(self, game, truck, rolls):
        rolls.append(13)
        job = game.damage(truck, BRAKES, "MAJ")
        game.advance(2)
        game.do(on(job, "cancel"))
        assert (fresh(job).reserved, game.in_stock(), game.status(truck)) == ({}, 9, "damaged")
        assert on(job, "reopen") in plan(game)
        game.do(on(job, "reopen"))
        assert (fresh(job).hours_left, fresh(job).begun) == (16, False)
        game.advance(2)
        assert (fresh(job).state, fresh(job).rolls) == ("done", 2)

    def test_a_later_job_covers_the_cancelled_ones_losses(self, game, truck):
        cancelled = game.damage(truck, BRAKES, "MAJ")
        game.do(on(cancelled, "cancel"))
        assert game.damage(truck, STEERING, "MIN").level == "MAJ"
        assert "already has an open job" in str(game.refused(on(cancelled, "reopen")))

    @pytest.mark.parametrize(
        "action", ["hold", "move", "pin", "cancel", "finish", "roll", "reopen"]
    )
    def test_nothing_is_done_to_a_finished_job(self, game, truck, action):
        job = game.damage(truck)
        game.advance(1)
        assert game.refused(on(job, action)) == {"__all__": "This job is done."}


def test_a_decree_needs_no_time_and_uses_only_the_parts_held(game, truck):
    begun, short = game.damage(truck, BRAKES, "MAJ"), game.damage(truck, SPRINGS, "NO_REP")
    game.advance(1)
    for job in (begun, short):
        game.do(on(job, "finish"))
    assert (game.status(truck), game.in_stock(), game.campaign.date) == ("ready", 8, day(1))


class TestJuryRig:
    @pytest.fixture
    def job(self, game, truck):
        job = game.damage(truck, STEERING, "NO_REP")
        game.do(on_loss("Steering", "rig"))
        return job

    def test_it_gets_the_vehicle_moving_and_leaves_the_real_job_open(self, game, truck, job):
        assert "already" in str(game.refused(on_loss("Steering", "rig")))
        game.advance(1)
        assert (game.status(truck), queue()) == ("damaged", [job])
        assert "already" in str(game.refused(on_loss("Steering", "rig")))

    def test_it_has_base_odds_of_eight(self, game, truck, job, rolls):
        rolls.append(11)
        game.advance(1)
        assert (game.status(truck), Job.objects.get(kind="rig").hours_left) == ("immobile", 4)

    def test_it_lasts_until_its_system_is_next_penetrated(self, game, truck, job):
        game.advance(1)
        game.hit(truck, **HARMLESS, pen=2)
        game.hit(truck, **HARMLESS | {"aim": "Suspension"}, pen=9)
        assert game.status(truck) == "damaged"
        game.hit(truck, **HARMLESS, pen=3)
        assert game.status(truck) == "immobile"

    def test_it_is_dropped_when_the_real_repair_comes_first(self, game, job):
        game.do(on(job, "finish"))
        assert Job.objects.get(kind="rig").state == "cancelled"

    def test_it_has_no_damage_level(self, game, job):
        assert "Only a repair" in str(game.refused(on(queue()[0], "level"), level="MIN"))


class TestFates:
    @pytest.fixture
    def job(self, game, truck):
        job = game.damage(truck, BRAKES, "MAJ")
        game.advance(1)
        return job

    @pytest.mark.parametrize("fate", ["wreck", "gone"])
    def test_a_fate_closes_its_jobs_and_service_opens_them_again(self, game, truck, job, fate):
        game.do(f"vehicles/{truck.pk}/fate/", fate=fate)
        assert (game.status(truck), queue(), fresh(job).reserved) == (fate, [], {})
        assert "not in service" in str(game.refused(on(job, "reopen")))
        assert "not in service" in str(game.refused(on_loss("Brakes", "rig")))
        game.do(f"vehicles/{truck.pk}/fate/", fate="")
        assert [(job.level, job.hours_left) for job in queue()] == [("MAJ", 16)]

    def test_a_removed_vehicle_takes_its_jobs_with_it(self, game, truck, job):
        game.do(f"vehicles/{truck.pk}/remove/")
        assert (queue(), game.in_stock()) == ([], 9)
        assert "not in service" in str(game.refused(on(job, "reopen")))

    def test_it_changes_side_with_empty_seats_and_its_jobs_held_and_last(self, game, truck, job):
        [theirs] = jobs_of(game, "MIN", side=game.opposition)
        game.edit(f"vehicles/{truck.pk}/edit/", side=game.opposition)
        job = fresh(job)
        assert (job.side, job.held, job.reserved, job.technician) == (theirs.side, True, {}, None)
        assert (game.condition(truck).people, queue()) == ([], [theirs, job])

    def test_a_removed_vehicle_whose_brew_up_is_put_right_gets_no_job(self, lead):
        tank = lead.vehicle()
        lead.damage(tank, "Cannon: Cannon")
        brew_up = lead.hit(tank, ap=8, dice={"damage": 6})
        lead.do(f"vehicles/{tank.pk}/remove/")
        lead.do(f"log/{brew_up.pk}/put-right/")
        assert queue() == []


@pytest.mark.parametrize("allowed", [False, True])
def test_players_run_their_own_workshop_only_if_allowed(game, allowed):
    game.settings(players_run_workshop=allowed)
    [job], player = jobs_of(game, "MAJ"), game.join()
    for action in ("hold", "move", "pin"):
        assert player.post(on(job, action)).status_code == (302 if allowed else 403)
    for action in ("cancel", "finish", "level", "hours", "roll"):
        assert player.post(on(job, action)).status_code == 403
    for seat in (game.join("rival", side=game.opposition), game.outsider(), Game(gm="other")):
        assert seat.post(on(job, "hold")).status_code == 404
