from collections.abc import Sequence
from itertools import count, islice

from campaign import limits
from campaign.errors import Refusal
from campaign.log.change import Change
from vehicles import events
from vehicles.actions.people import enrol
from vehicles.actions.seats import restore_quality
from vehicles.models import Fate, Person, Vehicle
from vehicles.queries.condition import Condition
from vehicles.queries.designs import specs_of
from vehicles.rules.design import Role, free_name


def add_vehicles(change: Change, vehicles: Sequence[Vehicle]) -> list[Condition]:
    """Put unsaved vehicles, each with a name, design and side, on the roster with unnamed crew."""
    campaign = change.campaign
    listed = Vehicle.objects.filter(campaign=campaign, removed=False)
    if listed.count() + len(vehicles) > limits.VEHICLES:
        raise Refusal(f"A campaign can have at most {limits.VEHICLES:,} vehicles.")
    for vehicle in vehicles:
        vehicle.campaign_id = campaign.pk
    change.save_all(vehicles)

    designs = specs_of({vehicle.design_id for vehicle in vehicles})
    added = [Condition(vehicle, designs[vehicle.design_id], campaign.date) for vehicle in vehicles]
    for condition in added:
        condition.people += [] if condition.vehicle.fate else unnamed_crew(condition)
        change.log(events.VEHICLE_ADDED, vehicle=condition.vehicle, type=condition.design.name)
    enrol(change, [person for condition in added for person in condition.people])
    return added


def numbered(name: str, how_many: int, taken: Sequence[str] = ()) -> list[str]:
    """ "Truck 1", "Truck 2" and so on, passing over the names that are taken."""
    used = set(taken)
    names = (f"{name[: limits.NAME - 6]} {number}" for number in count(1))
    return list(islice((name for name in names if name not in used), how_many))


def fill_seats(change: Change, condition: Condition) -> None:
    if condition.vehicle.fate == Fate.GONE:
        raise Refusal(f"{condition.vehicle} is gone.")
    if not (crew := unnamed_crew(condition)):
        raise Refusal(f"{condition.vehicle} has no empty driver's or crew seat.")
    enrol(change, crew)
    condition.people += crew
    change.log(events.CREWED, vehicle=condition.vehicle)
    restore_quality(change, condition, len(crew))


def unnamed_crew(condition: Condition) -> list[Person]:
    vehicle, taken = condition.vehicle, {person.name.casefold() for person in condition.people}
    crew = []
    for seating in condition.design.seating:
        empty = seating.seats - len(condition.holders(seating))
        for _ in range(0 if seating.role == Role.PASSENGER else empty):
            name = free_name(f"Unnamed {seating.role}", taken)
            taken.add(name.casefold())
            seat = {"vehicle_id": vehicle.pk, "system_id": seating.system.id, "role": seating.role}
            crew.append(Person(name=name, unnamed=True, side_id=vehicle.side_id, **seat))
    return crew
