"""The sheet of people. Unnamed crew are not in it: they come and go with their seats."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from campaign import limits
from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.models import Campaign, Side
from repairs.actions.roster import edit_person
from repairs.models import Job, JobState
from repairs.spreadsheets.design_columns import read_role
from repairs.spreadsheets.names import SIDE, Names, Sides, folded
from repairs.spreadsheets.namesakes import WHICH, Match, numbers, pair
from repairs.spreadsheets.report import Report
from repairs.spreadsheets.roster import ANNOTATIONS, annotations, differing, wanted_by
from repairs.spreadsheets.vehicles import fleet
from vehicles.actions import people, seats
from vehicles.forms.people import HOURS, SKILL
from vehicles.models import Person, System, Vehicle
from vehicles.queries.condition import Condition, conditions
from vehicles.spreadsheets import cells
from vehicles.spreadsheets.layout import Column, Layout, Values
from vehicles.spreadsheets.tables import Row

LAYOUT = Layout(
    "people",
    "People",
    "people",
    "A row for each named person.",
    (
        Column("name", "Person", "Their name.", also=("Name", "Character")),
        WHICH,
        SIDE,
        Column("vehicle", "Vehicle", "Where they have a seat. Empty: nowhere.", empty=None),
        Column("which_vehicle", "Which vehicle", "The vehicle's Which, if it has one.", WHICH.read),
        Column(
            "role",
            "Seat",
            "Driver, crew or passenger. Empty: the first that is free.",
            read_role,
            also=("Role",),
        ),
        Column("area", "Area", "The system that the seat is in, if that matters."),
        Column("aboard", "Aboard", "No if they have a seat but are not in it.", cells.yes_or_no),
        Column(
            "repair_skill",
            "Repair skill",
            "From 0 to 6, for a technician. 2 is a trained mechanic.",
            cells.whole(*SKILL),
            None,
            ("Skill",),
        ),
        Column(
            "hours",
            "Hours a day",
            "8, unless it says.",
            cells.whole(*HOURS),
            also=("Hours", "Hours per day", "Hours/day"),
        ),
        Column("back_on", "Wounded until", "A game date, like 2349-03-14.", cells.date, None),
        Column(
            "dead", "Dead", "Yes or no. The dead have no seat.", cells.yes_or_no, False, ("Killed",)
        ),
        *ANNOTATIONS,
    ),
)

_SEAT = ("vehicle", "role", "area")
_HEALTH = ("dead", "back_on")
_PLAIN = ("side", "repair_skill", "hours", "hidden", "notes", "gm_notes")


class _Roster:
    """A campaign's named people, as the values of their rows."""

    def __init__(self, campaign: Campaign, sides: Mapping[int, Side]) -> None:
        named = Person.objects.filter(campaign=campaign, removed=False, unnamed=False)
        self.people, self.sides = list(named.order_by("number")), sides
        self.vehicles = {vehicle.pk: vehicle for vehicle in fleet(campaign)}
        systems = System.objects.filter(design__campaign=campaign)
        rows = list(systems.values_list("id", "name", "design_id", "occupants", "removed"))
        self.areas = {pk: name for pk, name, *_ in rows}
        alike = Counter(row[2:] for row in rows)
        self.rival_areas = {row[0] for row in rows if row[3] and alike[row[2:]] > 1}

    def written(self, person: Person) -> dict[str, Any]:
        """Without the area, if their seat could be nowhere else."""
        return self.values(person) | ({} if person.system_id in self.rival_areas else {"area": ""})

    def values(self, person: Person) -> dict[str, Any]:
        vehicle = self.vehicles.get(person.vehicle_id or 0)
        return {
            "side": self.sides[person.side_id],
            "vehicle": vehicle,
            "role": person.role,
            "area": self.areas.get(person.system_id or 0, ""),
            "aboard": person.aboard if vehicle else None,
            **{key: getattr(person, key) for key in ("repair_skill", "hours", *_HEALTH)},
            **annotations(person),
        }


class _Vehicles(Names[Vehicle]):
    def __init__(self, vehicles: Iterable[Vehicle]) -> None:
        super().__init__(vehicles, "vehicle")
        self.on_side: dict[tuple[str, int], list[Vehicle]] = {}
        for name, namesakes in self.groups.items():
            for vehicle in namesakes:
                self.on_side.setdefault((name, vehicle.side_id), []).append(vehicle)


def export(campaign: Campaign) -> Iterator[Values]:
    own = _Roster(campaign, Side.objects.filter(campaign=campaign).in_bulk())
    which, which_vehicle = numbers(own.people), numbers(own.vehicles.values())
    for person in own.people:
        yield own.written(person) | {
            "name": person.name,
            "which": which.get(person.pk),
            "which_vehicle": which_vehicle.get(person.vehicle_id or 0),
        }


def apply(change: Change, rows: Sequence[Row], sides: Sides, report: Report) -> None:
    own, today = _Roster(change.campaign, sides.by_id), change.campaign.date
    vehicles = _Vehicles(own.vehicles.values())
    matches: list[Match[Person]] = []
    for row in rows:
        with report.blaming(row):
            wanted = wanted_by(row, sides)
            _find_vehicle(row, wanted, vehicles, sides)
            _check_health(wanted, today)
            matches.append(Match(row, wanted))
    matches = pair(matches, own.people, own.values, ("side", "vehicle"), report)

    before = {match: own.written(match.item) for match in matches if match.item}
    cast = _enrol(change, matches, sides.party)
    jobs = Job.objects.filter(campaign=change.campaign, state=JobState.OPEN)
    busy = {pk for pks in jobs.values_list("pinned", "technician") for pk in pks}
    with change.in_bulk(Person, Vehicle):
        moving = {m: p for m, p in cast.items() if _prepare(change, p, m.wanted, own, busy)}
        _seat(change, moving, own, report)
        for match, person in cast.items():
            if person.vehicle_id and match.wanted.get("aboard", person.aboard) != person.aboard:
                seats.set_aboard(change, person, aboard=match.wanted["aboard"])
    for match, person in cast.items():
        now = own.written(person)
        if match in before:
            report.add([match.row], person.name, _differences(before[match], now), person.pk)
        else:
            report.add([match.row], person.name, LAYOUT.described(_notable(now)), None)


def _differences(old: Values, new: Values) -> list[str]:
    details = LAYOUT.differences(old, {k: v for k, v in new.items() if k != "aboard"})
    if (old["aboard"] is False) != (new["aboard"] is False):
        details += LAYOUT.differences(old, {"aboard": new["aboard"]})
    return details


def _notable(values: Values) -> Values:
    usual = {"aboard": True, "hours": 8 if values["repair_skill"] is None else None}
    return {key: value for key, value in values.items() if usual.get(key) != value}


def _find_vehicle(row: Row, wanted: dict[str, Any], vehicles: _Vehicles, sides: Sides) -> None:
    if wanted.get("dead") or wanted.get("vehicle", "") is None:
        wanted["vehicle"] = None
        for key in ("role", "area", "aboard"):
            wanted.pop(key, None)
    if not (name := wanted.get("vehicle")):
        return
    if not (found := vehicles.all(name)):
        raise vehicles.missing(name)
    if which := row.values.get("which_vehicle"):
        if which > len(found):
            raise Refusal(f"There is no number {which} called {name}.", "which_vehicle")
        found = [found[which - 1]]
    elif side := wanted.get("side"):
        found = vehicles.on_side.get((folded(found[0].name), side.pk), found)
    if len(found) > 1:
        cause = f"{len(found):,} vehicles are called {name}. Say which in a Which vehicle column."
        raise Refusal(cause, "vehicle")
    [wanted["vehicle"]] = found
    wanted.setdefault("side", sides.by_id[found[0].side_id])


def _check_health(wanted: dict[str, Any], today: datetime.date) -> None:
    if not (back_on := wanted.get("back_on")):
        return
    if abs((back_on - today).days) > limits.DAYS:
        raise Refusal(f"That is over ten years from the campaign's date, {today}.", "back_on")
    if wanted.get("dead"):
        raise Refusal("Nobody is both dead and wounded.", "back_on")
    if back_on <= today:  # the file is older than their recovery
        wanted["back_on"] = None


def _enrol(
    change: Change, matches: list[Match[Person]], party: Side
) -> dict[Match[Person], Person]:
    def new(match: Match[Person]) -> Person:
        values = {key: value for key, value in match.wanted.items() if key in _PLAIN}
        return Person(name=match.name, **{"side": party} | values)

    cast = {match: match.item or new(match) for match in matches}
    people.add_people(change, [person for match, person in cast.items() if not match.item])
    return cast


def _prepare(
    change: Change, person: Person, wanted: dict[str, Any], own: _Roster, busy: set[int]
) -> bool:
    """Make every change but a new seat, and say whether one is wanted."""
    now = own.values(person)
    if now["vehicle"]:
        person.vehicle = now["vehicle"]  # spares the actions a query
    changes = differing(now, wanted)
    if folded(changes.get("area", "")) == folded(now["area"]):
        changes.pop("area", None)
    if moving := not changes.keys().isdisjoint(_SEAT):
        if wanted.setdefault("vehicle", now["vehicle"]) == now["vehicle"]:
            wanted.setdefault("aboard", now["aboard"] is not False)
        if not changes.get("dead"):
            seats.unseat(change, person)
    if plain := {key: value for key, value in changes.items() if key in _PLAIN}:
        edit_person(change, person, plain, idle=person.pk not in busy)
    if changes.get("dead"):
        people.kill(change, person, person.vehicle)
    elif back_on := changes.get("back_on"):
        people.wound(change, person, (back_on - change.campaign.date).days, person.vehicle)
    elif not changes.keys().isdisjoint(_HEALTH):
        people.heal(change, person, person.vehicle)
    return moving and bool(wanted["vehicle"] or not now["vehicle"])


def _seat(
    change: Change, moving: dict[Match[Person], Person], own: _Roster, report: Report
) -> None:
    """All who move have left their seats by now, so two can swap."""
    loaded = _conditions(change, {m.wanted["vehicle"] for m in moving} - {None}, own)
    # Whoever will take any seat chooses last.
    for match in sorted(moving, key=lambda m: ("area" not in m.wanted, "role" not in m.wanted)):
        vehicle, role, area = (match.wanted.get(key, "") for key in _SEAT)
        with report.blaming(match.row, "vehicle"):
            if not vehicle:
                raise Refusal("Say which vehicle this seat is in.")
            change.save_all(seats.take_seat(change, moving[match], loaded[vehicle], role, area))
            moving[match].vehicle = vehicle


def _conditions(change: Change, vehicles: set[Vehicle], own: _Roster) -> dict[Vehicle, Condition]:
    """With named people as they are in memory, which the database has yet to hear of."""
    named = {person.pk: person for person in own.people}
    loaded = conditions(sorted(vehicles, key=lambda vehicle: vehicle.pk), change.campaign.date)
    for condition in loaded:
        holders = (named.get(person.pk, person) for person in condition.people)
        condition.people = [person for person in holders if person.vehicle_id]
    return {condition.vehicle: condition for condition in loaded}
