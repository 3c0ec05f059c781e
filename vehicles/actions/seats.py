from campaign.errors import Refusal
from campaign.log.change import Change
from vehicles import events
from vehicles.models import Fate, Person
from vehicles.queries.condition import Condition
from vehicles.rules.design import Role, Seating


def seat(
    change: Change, person: Person, condition: Condition, role: str = "", system: str = ""
) -> None:
    """Give a person the first free seat that fits the role and system, where these are given."""
    change.save_all(take_seat(change, person, condition, role, system))


def take_seat(
    change: Change, person: Person, condition: Condition, role: str = "", system: str = ""
) -> list[Person]:
    """`seat`, for callers that save in bulk. Returns the people to save."""
    vehicle = condition.vehicle
    if person.dead:
        raise Refusal(f"{person} is dead.", "person")
    if vehicle.fate == Fate.GONE:
        raise Refusal(f"{vehicle} is gone.", "vehicle")
    if person.side_id != vehicle.side_id:
        raise Refusal(f"{person} and {vehicle} are on different sides.", "vehicle")
    empty = condition.empty_crew_seats if vehicle.quality_drop else 0
    condition.people = [other for other in condition.people if other.pk != person.pk]
    seating = free_seat(condition, role, system)
    if seating is None:
        wanted = " ".join(filter(None, ["free", role, "seat", system and f"in {system}"]))
        raise Refusal(f"{vehicle} has no {wanted}.", "role")

    moved = [person]
    if len(holders := condition.holders(seating)) >= seating.seats:
        relieved = max((p for p in holders if p.unnamed), key=lambda p: (not p.fit, p.number))
        leave_seat(relieved)
        relieved.removed = True
        condition.people.remove(relieved)
        moved.append(relieved)
    leave_seat(person)
    person.vehicle_id, person.system_id, person.role = vehicle.pk, seating.system.id, seating.role
    condition.people.append(person)
    change.log(events.SEATED, person=person, vehicle=vehicle, role=seating.role)
    restore_quality(change, condition, empty)
    return moved


def free_seat(condition: Condition, role: str = "", system: str = "") -> Seating | None:
    """An empty seat if there is one, or else one that unnamed crew hold."""
    order = list(Role)
    fitting = [
        seating
        for seating in condition.design.seating
        if role in ("", seating.role)
        and system.casefold() in ("", seating.system.name.casefold())
        and sum(not person.unnamed for person in condition.holders(seating)) < seating.seats
    ]
    return min(
        fitting,
        key=lambda s: (order.index(Role(s.role)), len(condition.holders(s)) >= s.seats),
        default=None,
    )


def unseat(change: Change, person: Person) -> None:
    if person.vehicle:
        change.log(events.UNSEATED, person=person, vehicle=person.vehicle)
        give_up_seats(change, [person])


def give_up_seats(change: Change, people: list[Person]) -> None:
    """Unnamed crew exist only in their seats, so they leave the roster too."""
    for person in people:
        leave_seat(person)
        person.removed |= person.unnamed
    change.save_all(people)


def leave_seat(person: Person) -> None:
    person.vehicle = person.system = person.out_on = None
    person.role, person.aboard = "", True


def set_aboard(change: Change, person: Person, *, aboard: bool) -> None:
    if person.vehicle is None:
        raise Refusal(f"{person} has no seat.")
    if aboard != person.is_aboard(change.campaign.date):
        person.aboard, person.out_on = aboard, None
        change.save(person)
        change.log(events.BOARDED, person=person, vehicle=person.vehicle, aboard=aboard)


def restore_quality(change: Change, condition: Condition, were_empty: int) -> None:
    """Quality lost to a death returns as the seats are filled. A drop by the GM's hand stays."""
    if drop := condition.vehicle.quality_drop:
        empty = condition.empty_crew_seats
        set_quality_drop(change, condition, drop - max(min(were_empty, drop) - empty, 0))


def set_quality_drop(change: Change, condition: Condition, drop: int) -> None:
    was, condition.vehicle.quality_drop = condition.quality, drop
    change.save(condition.vehicle)
    if condition.quality != was:
        change.log(events.QUALITY, vehicle=condition.vehicle, quality=condition.quality)
