import datetime
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from enum import Enum

from django.db.models import Q, QuerySet

from campaign.prepared import prepared
from vehicles.models import Loss, Person, Vehicle
from vehicles.queries.designs import specs_of
from vehicles.rules.design import DesignSpec, Role, Seating, SystemSpec
from vehicles.rules.status import BattleState, Status, status

WORST_QUALITY = 6
_ROLES = {role.value: place for place, role in enumerate(Role)}


@dataclass(slots=True)
class Condition:
    """A vehicle with its design, losses and people. Actions keep it up to date as they go."""

    vehicle: Vehicle
    design: DesignSpec
    today: datetime.date
    losses: list[Loss] = field(default_factory=list)
    people: list[Person] = field(default_factory=list)  # hidden ones too

    @property
    def lost(self) -> set[tuple[str, str]]:
        return self._named(self.losses)

    @property
    def rigged(self) -> set[tuple[str, str]]:
        return self._named([loss for loss in self.losses if loss.rigged])

    @property
    def state(self) -> BattleState:
        return self.vehicle.battle_state(self.today)

    @property
    def status(self) -> Status:
        return status(
            self.design,
            self.lost,
            rigged=self.rigged,
            fate=self.vehicle.fate,
            driven=self.driven,
            state=self.state,
        )

    @property
    def driven(self) -> bool:
        """A design with no driver's seat, such as a drone, needs no driver."""
        return any(
            person.role == Role.DRIVER and person.fit and person.is_aboard(self.today)
            for person in self.people
        ) or all(seating.role != Role.DRIVER for seating in self.design.seating)

    @property
    def quality(self) -> int:
        return min(self.design.quality + self.vehicle.quality_drop, WORST_QUALITY)

    @property
    def seated(self) -> list[Person]:
        """In the order that a die picks them: driver, crew, passengers, each by seniority."""
        return sorted(self.people, key=lambda person: (_ROLES[person.role], person.number))

    @property
    def aboard(self) -> list[Person]:
        return [person for person in self.seated if person.is_aboard(self.today)]

    @property
    def got_out(self) -> list[Person]:
        """Those who left it in today's fighting."""
        return [person for person in self.seated if person.out_on == self.today]

    @property
    def empty_crew_seats(self) -> int:
        seating = [s for s in self.design.seating if s.role != Role.PASSENGER]
        return sum(max(s.seats - len(self.holders(s)), 0) for s in seating)

    def holders(self, seating: Seating) -> list[Person]:
        seat = (seating.system.id, seating.role)
        return [person for person in self.people if (person.system_id, person.role) == seat]

    def losses_of(self, system: SystemSpec) -> list[Loss]:
        return [loss for loss in self.losses if loss.system_id == system.id]

    def system(self, pk: int | None) -> SystemSpec:
        return next(system for system in self.design.systems if system.id == pk)

    def _named(self, losses: list[Loss]) -> set[tuple[str, str]]:
        names = {system.id: system.name for system in self.design.systems} if losses else {}
        # A page read without the lock may see a design that was edited between two queries.
        return {(names.get(loss.system_id, ""), loss.function) for loss in losses}


class Whom(Enum):
    """Which of a vehicle's people to load. Making them is most of a roster's time."""

    ALL = Q()
    ENOUGH_FOR_STATUS = Q(role=Role.DRIVER) | Q(out_on__isnull=False)
    NONE = None


def conditions(
    vehicles: Iterable[Vehicle], today: datetime.date, whom: Whom = Whom.ALL
) -> list[Condition]:
    """In three queries, however many vehicles."""
    if not (vehicles := list(vehicles)):
        return []
    designs = specs_of({vehicle.design_id for vehicle in vehicles})
    by_id = {v.pk: Condition(v, designs[v.design_id], today) for v in vehicles}
    for loss in losses_of(by_id):
        by_id[loss.vehicle_id].losses.append(loss)
    for person in () if whom is Whom.NONE else _people(by_id, whom=whom):
        by_id[person.vehicle_id or 0].people.append(person)
    return list(by_id.values())


@prepared
def losses_of(vehicle_ids: Collection[int]) -> QuerySet[Loss]:
    return Loss.objects.filter(vehicle_id__in=vehicle_ids).order_by("id")


@prepared
def _people(vehicle_ids: Collection[int], *, whom: Whom) -> QuerySet[Person]:
    return Person.objects.filter(whom.value, vehicle_id__in=vehicle_ids)


def condition_of(vehicle: Vehicle, today: datetime.date) -> Condition:
    return conditions([vehicle], today)[0]
