"""Vehicles are here, and not in their own app, because they come with their repair dates."""

import datetime
from collections.abc import Sequence
from typing import TypedDict

from django.db.models import QuerySet

from campaign.api.resources import ById, Filters, Holding, OneOf, Resource
from campaign.models import Side
from repairs.queries.outlook import Dates, Repairs, repairs_for
from repairs.queries.prospects import when
from repairs.rules.tables import Level
from vehicles.api.people import RosterShape, on_roster
from vehicles.models import Design, Person, Vehicle
from vehicles.queries.condition import Condition, conditions
from vehicles.rules.design import Role
from vehicles.rules.status import Shock, Status


class FunctionLost(TypedDict):
    system: str
    function: str


class LossShape(FunctionLost):
    id: int
    level: Level | None
    rigged: bool
    verdict: str


class Seated(TypedDict):
    id: int
    name: str
    unnamed: bool
    aboard: bool
    fit: bool


class Seats(TypedDict):
    system: str
    role: Role
    seats: int
    people: list[Seated]


class StateShape(TypedDict):
    """`stalled` and `jammed` are the Actions of repair needed before it can move, and fire."""

    shock: Shock
    stalled: int
    jammed: int
    burning: bool


class DatesShape(TypedDict):
    """`best` is if every roll passes. `likely` is null for a few seconds after a change."""

    best: datetime.date | None
    likely: datetime.date | None


class VehicleShape(RosterShape):
    """`moves_on` is null unless a loss stops it; `ready_on`, unless it has one to repair."""

    design: int
    design_name: str
    status: Status
    functions_lost: list[FunctionLost]
    losses: list[LossShape]
    seats: list[Seats]
    battle_state: StateShape
    quality: int | None
    away: bool
    facility: str
    moves_on: DatesShape | None
    ready_on: DatesShape | None
    prospect: str


class VehicleFilters(Filters):
    name = Holding()
    side = ById(Side, "side_id")
    design = ById(Design, "design_id")
    status = OneOf(choices=[(one.value, one.label) for one in Status], method="having", label="")

    def having(self, vehicles: QuerySet[Vehicle], name: str, status: str) -> QuerySet[Vehicle]:
        """Status is derived, so the database cannot filter by it."""
        states = conditions(vehicles, self.request.campaign.date)
        return vehicles.filter(pk__in=[one.vehicle.pk for one in states if one.status == status])


class Vehicles(Resource):
    """The roster."""

    model, route, shape, filters = Vehicle, "vehicles", VehicleShape, VehicleFilters

    def show(self, rows: Sequence[Vehicle]) -> list[VehicleShape]:
        states = conditions(rows, self.campaign.date)
        repairs = repairs_for(self.campaign, states)
        seen = self.seen(Person, (person.pk for state in states for person in state.people))
        return [self.vehicle(state, repairs.get(state.vehicle.pk), seen) for state in states]

    def vehicle(
        self, condition: Condition, repairs: Repairs | None, seen: dict[int | None, int]
    ) -> VehicleShape:
        vehicle, losses = condition.vehicle, _losses(condition)
        return {
            **on_roster(vehicle, self.member),
            "design": vehicle.design_id,
            "design_name": condition.design.name,
            "status": condition.status,
            "functions_lost": [{"system": x["system"], "function": x["function"]} for x in losses],
            "losses": losses,
            "seats": _seats(condition, seen),
            "battle_state": battle_state(condition),
            "quality": condition.quality if self.campaign.flying_lead else None,
            "away": vehicle.away,
            "facility": vehicle.facility,
            "moves_on": _dates(repairs.moves) if repairs and repairs.stopped else None,
            "ready_on": _dates(repairs.whole) if repairs else None,
            "prospect": when(repairs, condition.today) if repairs else "",
        }


def battle_state(condition: Condition) -> StateShape:
    shock, stalled, jammed, burning = condition.state
    return {"shock": Shock(shock), "stalled": stalled, "jammed": jammed, "burning": burning}


def _dates(dates: Dates) -> DatesShape:
    return {"best": dates.best, "likely": dates.likely}


def _losses(condition: Condition) -> list[LossShape]:
    """In the design's order."""
    lost = {(loss.system_id, loss.function): loss for loss in condition.losses}
    return [
        {
            "id": loss.pk,
            "system": system.name,
            "function": loss.function,
            "level": Level(loss.level) if loss.level else None,
            "rigged": loss.rigged,
            "verdict": loss.notes,
        }
        for system in (condition.design.systems if lost else ())
        for function in system.functions
        if (loss := lost.get((system.id, function.name)))
    ]


def _seats(condition: Condition, seen: dict[int | None, int]) -> list[Seats]:
    return [
        {
            "system": seating.system.name,
            "role": Role(seating.role),
            "seats": seating.seats,
            "people": [
                {
                    "id": person.pk,
                    "name": person.name,
                    "unnamed": person.unnamed,
                    "aboard": person.is_aboard(condition.today),
                    "fit": person.fit,
                }
                for person in sorted(condition.holders(seating), key=lambda one: one.number)
                if person.pk in seen
            ],
        }
        for seating in condition.design.seating
    ]
