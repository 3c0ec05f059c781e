"""Any run of game actions can be undone, whole or an entry at a time.

For a longer search: `UNDO_RUNS=200 pytest tests/campaign/test_undo_machine.py`, which is random.
"""

import os
import random
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from unittest import mock

import pytest
from django.db import connection
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from campaign.log import reading, undo
from campaign.models import Entry, Event
from combat.models import Combatant
from repairs.models import GameSession, Job, Stock
from repairs.rules.parts import part_key
from tests.game import Game, snapshot
from tests.play import BYSTANDER, MOVES, Player, act, any_move, muster, rolled_back
from vehicles.actions.designs import add_designs
from vehicles.models import Person, Vehicle
from vehicles.queries.condition import conditions
from vehicles.queries.designs import spec

RUNS = int(os.environ.get("UNDO_RUNS", 0))
ALWAYS = ["vehicles/<int:pk>/hits/", "vehicles/<int:pk>/losses/", "advance/"]
seeds = st.uuids().map(int)  # integers() would often repeat a run


def check_vehicles(campaign, jobs):
    for condition in conditions(Vehicle.objects.all(), campaign.date):
        vehicle = condition.vehicle
        own = [job for job in jobs if job.vehicle_id == vehicle.pk]
        lost = [(loss.system_id, loss.function) for loss in condition.losses]
        damaged = {system for system, _ in lost}
        assert len(lost) == len(set(lost))
        if not (vehicle.fate or vehicle.removed):
            # A job that the GM cancelled counts: it can be reopened.
            assert damaged <= {j.system_id for j in own if j.kind == "repair" and j.state != "done"}

        own = [job for job in own if job.state == "open"]
        assert len({(job.kind, job.system_id, job.function) for job in own}) == len(own)
        for job in own:
            assert job.side_id == vehicle.side_id
            assert not (vehicle.removed or vehicle.fate == "gone")
            assert job.kind == "strip" or not vehicle.fate
            assert (job.system_id in damaged) == (job.kind != "strip")
            assert job.kind != "rig" or (job.system_id, job.function) in lost

        for seating in condition.design.seating:
            assert len(condition.holders(seating)) <= seating.seats
        for person in condition.people:
            assert not (person.dead or person.removed or vehicle.removed or vehicle.fate == "gone")
            assert person.side_id == vehicle.side_id


def check_workshop(jobs):
    free = Counter()
    for row in Stock.objects.all():
        assert (row.side_id, row.part_key) not in free
        free[row.side_id, row.part_key] = row.quantity
    sides = dict(Person.objects.values_list("id", "side_id"))
    for job in jobs:
        assert 0 <= job.hours_left <= job.hours
        assert job.state == "open" or not job.reserved
        for part, quantity in job.reserved.items():
            free[job.side_id, part_key(part, job.system_id)] -= quantity
        if job.state == "open":
            assert {sides[pk] for pk in (job.pinned_id, job.technician_id) if pk} <= {job.side_id}
    assert min(free.values(), default=0) >= 0


def check(game):
    campaign, jobs = game.campaign, list(Job.objects.all())
    check_vehicles(campaign, jobs)
    check_workshop(jobs)
    open_sessions = GameSession.objects.filter(closed_at=None).count()
    assert open_sessions + campaign.clock_running <= 1
    fighting = list(Combatant.objects.filter(ending="").values_list("vehicle", "battle__ended"))
    assert len(dict(fighting)) == len(fighting)
    assert not any(ended for _, ended in fighting)


class Campaigning(RuleBasedStateMachine):
    def __init__(self, game, accepted):
        super().__init__()
        self.game, self.accepted, self.rng = game, accepted, random.Random(0)
        self.cleanup = ExitStack()
        self.cleanup.enter_context(rolled_back())
        self.cleanup.enter_context(mock.patch("random.SystemRandom", lambda: self.rng))
        game.member.campaign = game.campaign
        self.start, self.first = snapshot(), game.campaign.version
        self.player = Player(game.member, self.rng)

    @property
    def standing(self):
        entries = Entry.objects.filter(number__gt=self.first, undoable=True, undone=False)
        return list(entries.order_by("number"))

    def undo(self, entry):
        act(self.game.member, "log/<int:pk>/undo/", entry.pk, up_to=2**31)

    def move(self):
        if self.rng.random() < 0.05 and self.player.redesign():
            return "a design changed"
        return next(filter(self.player.play, iter(lambda: any_move(self.rng, self.moves), None)))

    @initialize(seed=seeds)
    def shuffle(self, seed):
        # Each run keeps to some of the moves, so that rare ones meet.
        self.rng.seed(seed)
        self.moves = [*ALWAYS, *self.rng.sample(list(MOVES), self.rng.choice([15, 30, len(MOVES)]))]
        act(self.game.member, "edit/", rolls_at_table=self.rng.random() < 0.3)

    @rule(salt=seeds)
    def play(self, salt):
        self.rng.seed(salt + self.rng.getrandbits(32))
        if self.rng.random() < 0.03 and self.standing:
            self.undo(self.rng.choice(self.standing[-6:]))
        before, version = snapshot(), self.game.campaign.version
        route = self.move()
        self.accepted[route] += 1
        check(self.game)
        with rolled_back():
            if (entry := self.game.last_entry).number > version and entry.undoable:
                self.undo(entry)
            assert snapshot() == before, route
        self.game.member.campaign = self.game.campaign

    def teardown(self):
        with self.cleanup:
            self.the_unrelated_is_not_in_the_way()
            for entry in self.standing:
                with rolled_back():
                    self.undo(entry)
                    check(self.game)
                    connection.check_constraints(["repairs_job", "combat_question"])
            while standing := self.standing:
                self.undo(self.rng.choice(standing))
            assert snapshot() == self.start
            assert all(line.words for line in reading.lines(Event.objects.all()))

    def the_unrelated_is_not_in_the_way(self):
        member, earlier = self.game.member, self.standing
        for vehicle in Vehicle.objects.filter(name__in=["A", "B", "C"], removed=False):
            act(member, "vehicles/<int:pk>/edit/", vehicle.pk, name="Renamed")
        renames = {entry.pk for entry in self.standing[len(earlier) :]}
        harmless = "Night sights: Night sights"
        if not member.campaign.flying_lead:
            harmless = "Suspension: Springs"
        bystander = Vehicle.objects.get(name=BYSTANDER)
        act(member, "vehicles/<int:pk>/losses/", bystander.pk, functions=[harmless], level="MIN")
        damage = self.game.last_entry.pk
        advances = {entry.pk for entry in earlier if entry.footprint["moves_date"]}
        for entry in earlier:
            going = {entry.pk, *undo.in_the_way(entry)}
            assert not going & renames
            assert (damage in going) == bool(going & advances)


@pytest.mark.parametrize("ruleset", ["living_steel", "flying_lead"])
def test_any_run_of_game_actions_can_be_undone(db, ruleset):
    game, accepted = Game(ruleset), Counter()
    muster(game)
    with game.changing() as change:
        alike = [replace(spec(game.design.pk), name=name) for name in ("Mark II", BYSTANDER)]
        game.design = add_designs(change, alike)[1]
    game.vehicle(BYSTANDER)
    run_state_machine_as_test(
        lambda: Campaigning(game, accepted),
        settings=settings(
            max_examples=RUNS or 4,
            stateful_step_count=45,
            derandomize=not RUNS,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert len(accepted) > len(MOVES) / 3
