"""Campaigns of a given size, built from a seed through the real actions."""

import datetime
import random
from collections import defaultdict
from contextlib import AbstractContextManager
from typing import NamedTuple

from django.db import transaction
from django.utils.timezone import now

from campaign.dice import Dice
from campaign.log.change import Change, changing
from campaign.models import Campaign, Entry, Event, Invitation, Member, Ruleset, Side, User
from campaign.rights import Role
from combat.actions import battles, flying_lead, living_steel, states
from combat.actions.questions import ask_harm
from combat.actions.weapons import save_weapon
from combat.models import Question
from combat.rules.living_steel import Shot
from combat.rules.tables import PROJECTILES
from motorpool.actions.campaigns import create_campaign
from motorpool.models import Webhook
from repairs.actions import damage, parts, time
from repairs.rules.tables import Level
from vehicles.actions import people, seats, vehicles
from vehicles.models import Design, Person, SecretLink, Vehicle
from vehicles.queries.condition import condition_of, conditions
from vehicles.rules.design import Kind


class Size(NamedTuple):
    name: str
    vehicles: int
    people: int
    technicians: int
    jobs: int
    entries: int
    in_battle: int
    ruleset: str = Ruleset.LIVING_STEEL


USUAL = Size("usual", 50, 200, 4, 30, 5_000, 20)
LEAD = USUAL._replace(name="usual, Flying Lead", ruleset=Ruleset.FLYING_LEAD)
BUSY = USUAL._replace(name="100 jobs", jobs=100, technicians=8)
TENFOLD = Size("ten times", 500, 2_000, 40, 300, 50_000, 200)
FLEET = Size("fleet", 1_000, 1_000, 100, 3_000, 2, 20)

HITS_PLAYED = 120  # the rest of a long log is copies of these


class World:
    def __init__(self, size: Size, seed: int) -> None:
        self.size, self.rng = size, random.Random(f"{seed}:{size.name}")
        owner = User.objects.create_superuser(f"GM {size.name}")
        self.gm = create_campaign(owner, size.name, size.ruleset, datetime.date(2349, 3, 1))
        self.id, self.side = self.gm.campaign_id, self.gm.side
        Campaign.objects.filter(pk=self.id).update(seed=str(seed))
        self.player = self.join(f"Player {size.name}")
        with transaction.atomic():
            self._muster()
            self._play_a_past()
            self._lengthen_the_log()
            self._come_to_today()
            self.hit(self.vehicles[0])
        here = {"campaign_id": self.id, "side": self.side}
        Invitation.objects.create(
            role=Role.PLAYER, expires_at=now() + datetime.timedelta(7), **here
        )
        SecretLink.objects.create(**here)
        Webhook.objects.create(address="http://127.0.0.1/", told=0, dead=True, **here)

    @property
    def campaign(self) -> Campaign:
        return Campaign.objects.get(pk=self.id)

    def changing(self) -> AbstractContextManager[Change]:
        return changing(self.id, self.gm.user)

    def join(self, name: str) -> Member:
        user = User.objects.create_user(name)
        return Member.objects.create(
            campaign_id=self.id, user=user, role=Role.PLAYER, side=self.side
        )

    def _muster(self) -> None:
        size, rng = self.size, self.rng
        designs = list(Design.listed_for(self.gm))
        with self.changing() as change:
            self.vehicles = [
                Vehicle(name=f"Vehicle {n}", design=rng.choice(designs), side=self.side)
                for n in range(size.vehicles)
            ]
            self.vehicles[0].player = self.vehicles[1].player = self.player
            added = vehicles.add_vehicles(change, self.vehicles)
            named = [Person(name=f"Person {n}", side=self.side) for n in range(size.people)]
            for technician in named[: size.technicians]:
                technician.repair_skill = rng.randint(1, 4)
            people.add_people(change, named)
            for person in named[size.technicians :]:
                if seats.free_seat(condition := rng.choice(added)):
                    seats.seat(change, person, condition)
            save_weapon(change, "Rifle", projectile="lase", pen=12, ap=1)

    def _play_a_past(self) -> None:
        for number in range(min(HITS_PLAYED, self.size.entries)):
            self.hit(self.rng.choice(self.vehicles[1:]))
            if number % 12 == 11:
                with self.changing() as change:
                    time.advance(change, 90)
        Question.objects.filter(campaign=self.id).update(answer="unhurt")
        with self.changing() as change:
            time.close_session(change, time.begin_session(change), {})

    def hit(self, vehicle: Vehicle) -> Entry:
        with self.changing() as change:
            target, dice = condition_of(vehicle, change.campaign.date), Dice(rng=self.rng)
            vehicle.refresh_from_db()
            states.in_its_battle(change, vehicle)
            change.touch(vehicle)
            if change.campaign.flying_lead:
                flying_lead.record_hit(change, target, -4, 0, Dice([("damage", 3, True)]))
            else:
                row = self.rng.choice(PROJECTILES.default_rows)
                living_steel.record_hit(change, target, Shot(row["bonus"], pen=100), row, dice)
        return change.entry

    def _lengthen_the_log(self) -> None:
        played = list(Entry.objects.filter(campaign=self.id, number__gt=2).order_by("id"))
        events = defaultdict(list)
        for event in Event.objects.filter(entry__in=played).order_by("id").values():
            events[event["entry_id"]].append(event | {"id": None})
        first = self.campaign.version + 1
        models = [self.rng.choice(played) for _ in range(first, self.size.entries + 1)]
        alike = ("campaign_id", "actor_id", "actor_name")
        copies = Entry.objects.bulk_create(
            Entry(number=number, **{name: getattr(model, name) for name in alike})
            for number, model in enumerate(models, first)
        )
        Event.objects.bulk_create(
            Event(**event | {"entry_id": copy.pk})
            for copy, model in zip(copies, models, strict=True)
            for event in events[model.pk]
        )
        Campaign.objects.filter(pk=self.id).update(version=first - 1 + len(copies))

    def _come_to_today(self) -> None:
        """Jobs under way, parts on order, a game session open and a battle being fought."""
        size, rng = self.size, self.rng
        with self.changing() as change:
            listed = Vehicle.listed_for(self.gm).order_by("id")
            # About two jobs to a damaged vehicle, the first vehicle among them.
            damaged = conditions(listed[: size.jobs // 2 + 2], change.campaign.date)
            whole = [(c, s) for c in damaged for s in c.design.systems if s.kind != Kind.HULL]
            whole = [(c, s) for c, s in whole if not c.losses_of(s)]
            others = [(c, s) for c, s in whole if c is not damaged[0]]
            for condition, system in [whole[0], *rng.sample(others, size.jobs - 1)]:
                lost = [rng.choice(system.functions).name]
                level = Level.REP if system is whole[0][1] else rng.choice(list(Level))
                damage.record_loss(change, condition, system, lost, level)
            parts.set_stock(change, self.side, "spares", None, size.jobs)
            parts.place_order(change, self.side, "spares", None, 2)
        with self.changing() as change:
            time.begin_session(change)
            ours = list(listed[: size.in_battle // 2])
            enemy = Side.objects.get(campaign=self.id, opposition=True)
            foes = battles.Throwaways(ours[0].design, size.in_battle // 2, enemy)
            self.battle = battles.start_battle(change, "", ours, [foes])
        with self.changing() as change:
            driver = Person.objects.filter(vehicle=ours[0]).order_by("id")[:1]
            ask_harm(change, ours[0], list(driver), "is hit.")
