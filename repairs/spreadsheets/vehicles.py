"""The sheet of vehicles."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db.models import QuerySet

from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.log.kinds import KINDS, Topic
from campaign.models import Campaign, Event, Side
from campaign.words import listed
from repairs.actions.designs import move_vehicles
from repairs.actions.refit import routes
from repairs.actions.roster import change_side, edit_vehicle, set_fate
from repairs.models import Job, JobState
from repairs.rules.tables import FACILITIES
from repairs.spreadsheets.designs import told
from repairs.spreadsheets.names import SIDE, Names, Sides, folded
from repairs.spreadsheets.namesakes import WHICH, Match, numbers, pair
from repairs.spreadsheets.report import Report
from repairs.spreadsheets.roster import ANNOTATIONS, annotations, differing, wanted_by
from vehicles.actions.vehicles import add_vehicles
from vehicles.models import Design, Person, Vehicle
from vehicles.queries.condition import Condition, conditions
from vehicles.queries.designs import specs_of
from vehicles.spreadsheets import cells
from vehicles.spreadsheets.layout import Column, Layout, Values
from vehicles.spreadsheets.tables import Row

_FATES = {"in service": "", "wreck": "wreck", "a wreck": "wreck", "gone": "gone"}

LAYOUT = Layout(
    "vehicles",
    "Vehicles",
    "vehicle",
    "A row for each vehicle. A new one comes undamaged, with unnamed crew.",
    (
        Column("name", "Vehicle", "Its name.", also=("Name", "Vehicle name")),
        WHICH,
        Column("design", "Design", "One of the campaign's designs.", also=("Type", "Model")),
        SIDE,
        Column(
            "fate",
            "Fate",
            "Wreck or gone. Empty: in service.",
            cells.choice(_FATES, "in service, wreck or gone"),
            "",
        ),
        Column("away", "Away", "Yes stops work on it.", cells.yes_or_no, False),
        Column("facility", "Facility", "Like Depot. Empty: the campaign's.", empty=""),
        *ANNOTATIONS,
    ),
)


def fleet(campaign: Campaign) -> QuerySet[Vehicle]:
    return Vehicle.objects.filter(campaign=campaign, removed=False).order_by("id")


class _Fleet:
    """A campaign's vehicles, as the values of their rows."""

    def __init__(self, campaign: Campaign, sides: Mapping[int, Side]) -> None:
        self.vehicles, self.sides = list(fleet(campaign)), sides
        self.designs = Design.objects.filter(campaign=campaign).in_bulk()
        self.facilities: dict[str, str] = {
            row["key"]: row["name"] for row in FACILITIES.rows(campaign.tables)
        }

    def values(self, vehicle: Vehicle) -> dict[str, Any]:
        return {
            "design": self.designs[vehicle.design_id],
            "side": self.sides[vehicle.side_id],
            "fate": vehicle.fate,
            "away": vehicle.away,
            "facility": self.facilities.get(vehicle.facility, ""),
            **annotations(vehicle),
        }

    def facility(self, name: str) -> str:
        """The key of the facility with this name."""
        for key, own in {"": "", **self.facilities}.items():
            if folded(own) == folded(name):
                return key
        raise Refusal(f"The facilities are {listed(self.facilities.values())}.", "facility")

    def stored(self, values: Values) -> dict[str, Any]:
        return {k: self.facility(v) if k == "facility" else v for k, v in values.items()}


def export(campaign: Campaign) -> Iterator[Values]:
    own = _Fleet(campaign, Side.objects.filter(campaign=campaign).in_bulk())
    which = numbers(own.vehicles)
    for vehicle in own.vehicles:
        yield {"name": vehicle.name, "which": which.get(vehicle.pk), **own.values(vehicle)}


def apply(change: Change, rows: Sequence[Row], sides: Sides, report: Report) -> None:
    own = _Fleet(change.campaign, sides.by_id)
    designs = Names((design for design in own.designs.values() if not design.removed), "design")
    matches: list[Match[Vehicle]] = []
    for row in rows:
        with report.blaming(row):
            wanted = wanted_by(row, sides)
            if "design" in wanted:
                wanted["design"] = designs.one(wanted["design"])
            if wanted.get("facility"):
                wanted["facility"] = own.facilities[own.facility(wanted["facility"])]
            matches.append(Match(row, wanted))
    matches = pair(matches, own.vehicles, own.values, ("design", "side"), report)
    _update(change, {m.item: m for m in matches if m.item}, own, report)
    _add(change, [match for match in matches if not match.item], own, sides.party, report)


def _add(
    change: Change, matches: list[Match[Vehicle]], own: _Fleet, party: Side, report: Report
) -> None:
    vehicles = []
    for match in matches:
        if "design" not in match.wanted:
            cause = f"{match.name} is not on the roster, and a new vehicle needs a design."
            report.faults.append(match.row.fault("design", cause))
            continue
        values = {"side": party, **match.wanted}
        vehicles.append(Vehicle(name=match.name, **own.stored(values)))
        report.add([match.row], match.name, LAYOUT.described(values), None)
    if vehicles:
        add_vehicles(change, vehicles)


def _update(
    change: Change, matches: dict[Vehicle, Match[Vehicle]], own: _Fleet, report: Report
) -> None:
    details = {v: LAYOUT.differences(own.values(v), m.wanted) for v, m in matches.items()}
    changes = {v: differing(own.values(v), matches[v].wanted) for v in matches if details[v]}
    far_reaching = [v for v in changes if changes[v].keys() & {"design", "side", "fate"}]
    loaded = conditions(far_reaching, change.campaign.date)
    seated, start = {c.vehicle: list(c.people) for c in loaded}, len(change.events)
    moving = {c.vehicle: c for c in loaded if changes[c.vehicle].pop("design", None)}
    _move(change, moving, matches, report)
    open_jobs = Job.objects.filter(campaign=change.campaign, state=JobState.OPEN)
    busy = set(open_jobs.values_list("vehicle_id", flat=True))
    with change.in_bulk(Vehicle, Person):
        for condition in loaded:
            values, idle = changes[condition.vehicle], condition.vehicle.pk not in busy
            if side := values.pop("side", None):
                change_side(change, condition, side, idle=idle)
            if "fate" in values:
                set_fate(change, condition, values.pop("fate"), idle=idle)
        knock_on = _knock_on(change.events[start:], seated)
        for vehicle, values in changes.items():
            edit_vehicle(change, vehicle, own.stored(values))
    for vehicle, match in matches.items():
        report.add([match.row], vehicle.name, details[vehicle] + knock_on[vehicle.pk], vehicle.pk)


def _move(
    change: Change,
    moving: dict[Vehicle, Condition],
    matches: dict[Vehicle, Match[Vehicle]],
    report: Report,
) -> None:
    """To their new designs. Only the vehicle's own page can place a loss that fits nowhere."""
    designs = specs_of({matches[vehicle].wanted["design"].pk for vehicle in moving})
    convoys = defaultdict(list)
    for vehicle, condition in moving.items():
        design = matches[vehicle].wanted["design"]
        with report.blaming(matches[vehicle].row, "design"):
            routes([condition], designs[design.pk], None)
            convoys[vehicle.design_id, design].append(condition)
    for (_, design), convoy in convoys.items():
        move_vehicles(change, convoy, design)


def _knock_on(logged: list[Event], seated: dict[Vehicle, list[Person]]) -> dict[int, list[str]]:
    """By a vehicle's id, what has become of its people and jobs."""
    words = defaultdict(list)
    for vehicle, people in seated.items():
        if unseated := [person.name for person in people if not person.vehicle_id]:
            words[vehicle.pk].append(f"Out of their seats: {listed(unseated)}")
    for event in logged:
        if event.vehicle_id and KINDS[event.kind].topic == Topic.REPAIRS:
            words[event.vehicle_id] += told([event])
    return words
