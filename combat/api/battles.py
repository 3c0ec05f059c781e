import datetime
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from campaign import limits
from campaign.api import shapes
from campaign.api.calls import C, call
from campaign.api.log import event
from campaign.api.resources import ById, Filters, Holding, Resource
from campaign.api.serializers import Id, Strict
from campaign.models import Member
from combat.models import Battle, Combatant, Question, Weapon
from combat.queries.battles import after_action, fighters
from vehicles.models import Vehicle
from vehicles.queries.cards import state_words
from vehicles.queries.condition import Condition, conditions
from vehicles.rules.status import Status


class Enemy(Strict):
    design = Id()
    count = serializers.IntegerField(min_value=1, max_value=limits.VEHICLES_AT_ONCE, default=1)


def enemies(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=Enemy(), max_length=limits.COMBATANTS, **options)


def endings(**options: Any) -> serializers.DictField:
    return serializers.DictField(child=serializers.CharField(max_length=40), **options)


class CombatantShape(TypedDict):
    """Of another side's vehicle, a player gets only `name`, `status` and `states`."""

    name: str
    status: Status
    states: list[str]
    vehicle: NotRequired[int]
    side: NotRequired[int]
    throwaway: NotRequired[bool]
    ending: NotRequired[str]


class BattleShape(TypedDict):
    id: int
    name: str
    date: datetime.date
    ended: bool
    vehicles: list[CombatantShape]


class Battles(Resource):
    """The battles. A player sees those that their side fought in."""

    model, route, shape = Battle, "battles", BattleShape

    def show(self, rows: Sequence[Battle]) -> list[BattleShape]:
        fought = Combatant.visible_to(self.member).filter(battle__in=rows)
        fought = fought.filter(Q(battle__ended=True) | Q(vehicle__removed=False))
        combatants = list(fought.select_related("vehicle"))
        fighting = {one.vehicle_id: one.vehicle for one in combatants if not one.status}
        now = {c.vehicle.pk: c for c in conditions(fighting.values(), self.campaign.date)}
        seen = self.seen(Vehicle, (one.vehicle_id for one in combatants))
        vehicles = defaultdict(list)
        for one in combatants:
            condition = None if one.status else now[one.vehicle_id]
            vehicles[one.battle_id].append(_combatant(one, condition, one.vehicle_id in seen))
        return [
            {
                "id": b.pk,
                "name": b.name,
                "date": b.date,
                "ended": b.ended,
                "vehicles": vehicles[b.pk],
            }
            for b in rows
        ]


def _combatant(one: Combatant, now: Condition | None, in_full: bool) -> CombatantShape:
    shown: CombatantShape = {
        "name": one.vehicle.name,
        "status": now.status if now else Status(one.status),
        "states": state_words(now) if now else [],
    }
    if in_full:
        shown["vehicle"], shown["side"] = one.vehicle_id, one.side_id
        shown["throwaway"], shown["ending"] = one.throwaway, one.ending
    return shown


class Fought(TypedDict):
    name: str
    status: Status
    ending: str
    damage: list[str]
    jobs: list[str]


class Report(TypedDict):
    vehicles: list[Fought]
    casualties: list[shapes.Event]


@call("GET", f"{C}battles/<int:pk>/report/", Report)
def get_report(request: Request, member: Member, pk: int) -> Report:
    """The after-action report; for an open battle, the report so far."""
    battle = get_object_or_404(Battle.listed_for(member), pk=pk)
    listed = fighters(member, battle)
    casualties = after_action(member, battle, listed)
    return {
        "vehicles": [
            {
                "name": one.name,
                "status": Status(one.status),
                "ending": one.ending if one.card else "",
                "damage": one.damage,
                "jobs": one.jobs,
            }
            for one in listed
        ],
        "casualties": [event(line) for line in casualties],
    }


class QuestionShape(TypedDict):
    """A `harm` is answered with an `outcome`, and the others with `people`."""

    id: int
    kind: Question.Kind
    asks: str
    vehicle: int
    person: int | None
    battle: int | None


class QuestionFilters(Filters):
    vehicle = ById(Vehicle, "vehicle_id")
    battle = ById(Battle, "battle_id")


class Questions(Resource):
    """What hits have left for a GM to say."""

    model, route, shape, filters = Question, "questions", QuestionShape, QuestionFilters

    def rows(self) -> QuerySet[Question]:
        return super().rows().select_related("person", "system")

    def show(self, rows: Sequence[Question]) -> list[QuestionShape]:
        return [
            {
                "id": row.pk,
                "kind": Question.Kind(row.kind),
                "asks": row.asks,
                "vehicle": row.vehicle_id,
                "person": row.person_id,
                "battle": row.battle_id,
            }
            for row in rows
        ]


class WeaponShape(TypedDict):
    id: int
    name: str
    projectile: str | None
    pen: float | None
    ap: int | None


class WeaponFilters(Filters):
    name = Holding()


class Weapons(Resource):
    """Saved weapons. Only GMs see any."""

    model, route, shape, filters = Weapon, "weapons", WeaponShape, WeaponFilters

    def show(self, rows: Sequence[Weapon]) -> list[WeaponShape]:
        return [
            {
                "id": w.pk,
                "name": w.name,
                "projectile": w.projectile or None,
                "pen": w.pen,
                "ap": w.ap,
            }
            for w in rows
        ]
