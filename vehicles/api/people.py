import datetime
from collections.abc import Sequence
from typing import NotRequired, TypedDict

from django.db.models import QuerySet

from campaign.api.resources import ById, Filters, Holding, Resource
from campaign.models import Member, Side
from vehicles.models import Person, Vehicle
from vehicles.models.vehicle import OnRoster
from vehicles.rules.design import Role


class RosterShape(TypedDict):
    id: int
    name: str
    side: int
    player: int | None
    notes: str
    gm_notes: NotRequired[str]
    hidden: NotRequired[bool]


def on_roster(row: OnRoster, member: Member) -> RosterShape:
    shown: RosterShape = {
        "id": row.pk,
        "name": row.name,
        "side": row.side_id,
        "player": row.player_id,
        "notes": row.notes,
    }
    if member.is_gm:
        shown["gm_notes"], shown["hidden"] = row.gm_notes, row.hidden
    return shown


class PersonShape(RosterShape):
    """`back_on` is set while they are wounded. Only GMs get `gm_notes` and `hidden`."""

    unnamed: bool
    vehicle: int | None
    role: Role | None
    aboard: bool
    dead: bool
    back_on: datetime.date | None
    repair_skill: int | None
    hours: int


class PersonFilters(Filters):
    name = Holding()
    side = ById(Side, "side_id")
    vehicle = ById(Vehicle, "vehicle_id")


class People(Resource):
    """The named people. Unnamed crew are listed in their vehicle's seats."""

    model, route, shape, filters = Person, "people", PersonShape, PersonFilters

    def listed(self) -> QuerySet[Person]:
        return self.rows().filter(unnamed=False)

    def show(self, rows: Sequence[Person]) -> list[PersonShape]:
        vehicles = self.seen(Vehicle, (person.vehicle_id for person in rows))
        return [self.person(person, vehicles.get(person.vehicle_id)) for person in rows]

    def person(self, person: Person, vehicle: int | None) -> PersonShape:
        return {
            **on_roster(person, self.member),
            "unnamed": person.unnamed,
            "vehicle": vehicle,
            "role": Role(person.role) if vehicle else None,
            "aboard": bool(vehicle) and person.is_aboard(self.campaign.date),
            "dead": person.dead,
            "back_on": person.back_on,
            "repair_skill": person.repair_skill,
            "hours": person.hours,
        }
