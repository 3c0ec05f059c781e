"""Whether an archive's rows agree with one another, as the game's own actions keep them.

A check here must hold of every campaign that can be played into being: to refuse a true archive
is worse than to let in an odd one that works.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

import msgspec
from django.db.models import DateField

from campaign import limits
from campaign.errors import Refusal
from campaign.log.kinds import KINDS
from campaign.log.reading import line
from campaign.tables import OwnTables
from combat import events as combat_events
from combat.rules.table_checks import check_tables
from motorpool.archive import format
from motorpool.archive.parse import EVENT_DATA, TABLES, Damaged, free_form
from motorpool.archive.sections import SECTIONS, SUBJECTS
from repairs import events as repair_events
from repairs.rules.parts import part_key
from repairs.rules.tables import FACILITIES
from vehicles.models import Vehicle
from vehicles.queries.designs import DESIGN_FIELDS
from vehicles.rules import checks
from vehicles.rules.design import LIVING_STEEL, DesignSpec, Function, Kind, SystemSpec

Faults = Iterator[str]  # of one row

# An order or a wound can run ten years past the calendar's end.
_LAST_DATE = limits.LAST_DATE + datetime.timedelta(limits.DAYS)
_MOST_PARTS = 10**9
_HITS = (combat_events.ROUND.key, combat_events.STRIKE.key)
_ABOUT_FUNCTIONS = (repair_events.LOST.key, repair_events.UNRIGGED.key)


class _AboutFunctions(msgspec.Struct):
    """A battle's report and putting a hit right act on these, where other data is only worded."""

    system: str
    functions: list[str]


def check(archive: format.Archive) -> None:
    """Raises `Damaged` at the first fault."""
    known = _check_references(archive)
    game = _Game(archive, _checked_tables(archive.campaign))
    for why in game.campaign_faults(known[Vehicle]):
        raise Damaged("campaign", why)
    rules: dict[str, Callable[[Any], Faults]] = {
        "designs": game.design,
        "vehicles": game.vehicle,
        "people": game.person,
        "losses": game.loss,
        "jobs": game.job,
        "stock": game.stock,
        "orders": game.lot,
        "game_sessions": game.game_session,
        "combatants": game.combatant,
        "questions": game.question,
    }
    for key, rule in rules.items():
        for place, row in enumerate(getattr(archive, key)):
            for why in rule(row):
                raise Damaged(_where(key, place, row), why)
    _check_log(archive, known)


def _checked_tables(campaign: format.Campaign) -> OwnTables:
    tables: OwnTables = free_form(TABLES, campaign.tables, "campaign.tables")
    try:
        check_tables(campaign.ruleset, tables)
    except Refusal as refusal:
        raise Damaged("campaign.tables", refusal.message) from None
    return tables


def _where(key: str, place: int, row: format.Row) -> str:
    return f"{key}[{place}] ({getattr(row, 'name', '') or f'id {row.id}'})"


def _check_references(archive: format.Archive) -> dict[type, set[int]]:
    """And every date. Returns the ids of each model."""
    known: dict[type, set[int]] = {}
    for section in SECTIONS:
        own = known[section.model] = set()
        dates = [name for name, field in section.fields.items() if isinstance(field, DateField)]
        for place, row in enumerate(section.rows(archive)):
            why = "an earlier row has the same id." if row.id in own else _bad_date(row, dates)
            for name, model in section.references.items():
                if (pk := getattr(row, name)) is not None and pk not in known[model]:
                    why = _missing(name, pk, model)
            if why:
                raise Damaged(_where(section.key, place, row), why)
            own.add(row.id)
    return known


def _missing(name: str, pk: int, model: Any) -> str:
    return f"its {name} is {pk}, and the archive has no such {model._meta.verbose_name}."


def _bad_date(row: object, names: Sequence[str], last: datetime.date = _LAST_DATE) -> str:
    first = limits.FIRST_DATE
    for name in names:
        if (
            date := getattr(row, name)
        ) and not first.toordinal() <= date.toordinal() <= last.toordinal():
            return f"its {name} must be from {first} to {last}."
    return ""


class _Game:
    """A rule for each kind of row. Each may count on the rows that were checked before."""

    def __init__(self, archive: format.Archive, tables: OwnTables) -> None:
        self.campaign, self.tables = archive.campaign, tables
        self.vehicles = {vehicle.id: vehicle for vehicle in archive.vehicles}
        self.people = {person.id: person for person in archive.people}
        self.battles = {battle.id: battle for battle in archive.battles}
        self.last_session = max((row.number for row in archive.game_sessions), default=0)
        self.systems: defaultdict[int, list[format.System]] = defaultdict(list)
        for system in archive.systems:
            if not system.removed:
                self.systems[system.design_id].append(system)
        self.shelves = {(s.side_id, s.part, s.system_id): s.quantity for s in archive.stock}
        self.designs: dict[int, DesignSpec] = {}
        self.lost: defaultdict[tuple[int, int], set[str]] = defaultdict(set)
        self.totals: Counter[Hashable] = Counter()

    def _add(self, amount: int, *key: Hashable) -> int:
        self.totals[key] += amount
        return self.totals[key]

    def _again(self, *key: Hashable) -> bool:
        return self._add(1, *key) > 1

    def _system(self, vehicle_id: int, system_id: int | None) -> SystemSpec | None:
        design = self.designs[self.vehicles[vehicle_id].design_id]
        return next((system for system in design.systems if system.id == system_id), None)

    def _facility(self, key: str) -> Faults:
        if all(row["key"] != key for row in FACILITIES.rows(self.tables)):
            yield f"its facility, “{key}”, is not in the campaign's table of facilities."

    def _entries(self, *numbers: int | None) -> Faults:
        if any(number and number > self.campaign.version for number in numbers):
            yield "it names a log entry later than the campaign's version."

    def campaign_faults(self, vehicles: set[int]) -> Faults:
        campaign = self.campaign
        if why := _bad_date(campaign, ("date", "clock_until", "next_session"), limits.LAST_DATE):
            yield why
        yield from self._facility(campaign.facility)
        if (shot := campaign.last_shot) and shot.firer and shot.firer not in vehicles:
            yield _missing("last_shot.firer", shot.firer, Vehicle)

    def design(self, row: format.Design) -> Faults:
        if not row.removed and self._add(1, "designs") > limits.DESIGNS:
            yield f"a campaign can have at most {limits.DESIGNS:,} designs."
        if len(self.systems[row.id]) > limits.SYSTEMS:
            yield f"a design can have at most {limits.SYSTEMS} systems."
        figures = {name: getattr(row, name) for name in DESIGN_FIELDS if name != "ruleset"}
        systems = tuple(map(_spec, self.systems[row.id]))
        design = DesignSpec(ruleset=self.campaign.ruleset, systems=systems, **figures)
        yield from _build(design)
        yield from (problem.message for problem in checks.problems(design))
        self.designs[row.id] = design

    def vehicle(self, row: format.Vehicle) -> Faults:
        if row.removed:
            return
        if self._add(1, "vehicles") > limits.VEHICLES:
            yield f"a campaign can have at most {limits.VEHICLES:,} vehicles."
        if row.facility:
            yield from self._facility(row.facility)

    def person(self, row: format.Person) -> Faults:
        if row.number > self.campaign.people_added or self._again("person", row.number):
            yield "its number must be its own, and no more than the campaign's people_added."
        if row.vehicle_id is None:
            if row.system_id or row.role:
                yield "it has a seat's system or role, but no vehicle."
            return
        vehicle = self.vehicles[row.vehicle_id]
        if row.dead or row.removed or vehicle.removed:
            yield "the dead and the removed have no seat, and a removed vehicle seats nobody."
        if row.side_id != vehicle.side_id:
            yield f"it has a seat in {vehicle.name}, which is another side's."
        seating = self.designs[vehicle.design_id].seating
        if (row.system_id, row.role) not in [(seat.system.id, seat.role) for seat in seating]:
            yield f"the design of {vehicle.name} has no such seat."

    def loss(self, row: format.Loss) -> Faults:
        yield from self._entries(row.source)
        vehicle, lost = self.vehicles[row.vehicle_id], self.lost[row.vehicle_id, row.system_id]
        system = self._system(row.vehicle_id, row.system_id)
        if not (system and any(function.name == row.function for function in system.functions)):
            yield f"the design of {vehicle.name} has no such system with “{row.function}” in it."
        if row.function in lost:
            yield f"{vehicle.name} has lost “{row.function}” already."
        lost.add(row.function)

    def job(self, row: format.Job) -> Faults:
        if row.number > self.campaign.jobs_opened or self._again("job", row.number):
            yield "its number must be its own, and no more than the campaign's jobs_opened."
        if (row.kind == "repair") != bool(row.level):
            yield "a repair has a level, and no other job does."
        if row.hours_left > row.hours:
            yield "it has more hours left than it had in all."
        if (row.state == "open") != (row.closed_on is None):
            yield "a job has a closed_on once it is no longer open, and not before."
        yield from self._entries(*row.sources)
        if row.state == "open":
            yield from self._open_job(row)
            yield from self._purpose(row)

    def _open_job(self, row: format.Job) -> Faults:
        vehicle = self.vehicles[row.vehicle_id]
        if vehicle.removed or vehicle.side_id != row.side_id:
            yield f"it is open, but {vehicle.name} is not on its side's roster."
        if not self._system(row.vehicle_id, row.system_id):
            yield f"it is open, but the design of {vehicle.name} has no such system."
        for pk in (row.pinned_id, row.technician_id):
            if pk and self.people[pk].side_id != row.side_id:
                yield f"its technician, {self.people[pk].name}, is another side's."
        for part, quantity in row.reserved.items():
            shelf = (row.side_id, *part_key(part, row.system_id))
            if self._add(quantity, "reserved", shelf) > self.shelves.get(shelf, 0):  # type: ignore[arg-type]
                yield "it has reserved parts that are not in stock."

    def _purpose(self, row: format.Job) -> Faults:
        lost = self.lost[row.vehicle_id, row.system_id]
        if row.kind == "repair" and not lost:
            yield "it repairs a system that has lost nothing."
        if row.kind == "strip" and lost:
            yield "it strips a system that is not whole."
        if row.function not in (lost if row.kind == "rig" else [""]):
            yield "a jury-rig names a lost function, and no other job names one."
        if self._again("open", row.vehicle_id, row.system_id, row.function):
            yield "another open job does the same work."

    def lot(self, row: format.Lot) -> Faults:
        if (row.part == "spares") != (row.system_id is None):
            yield "spares fit no one system, and every other part does."
        if self._add(row.quantity, "parts", row.side_id, row.part, row.system_id) > _MOST_PARTS:
            yield f"there can be at most {_MOST_PARTS:,} of a part."

    def stock(self, row: format.Lot) -> Faults:
        yield from self.lot(row)
        if self._again("stock", row.side_id, row.part, row.system_id):
            yield "its side's stock lists this part already."

    def game_session(self, row: format.GameSession) -> Faults:
        yield from self._entries(row.opened_in, row.closed_in)
        if self._again("game session", row.number):
            yield "another game session has its number."
        if (row.closed_at is None) != (row.closed_in is None):
            yield "it needs both closed_at and closed_in, or neither."
        if row.closed_at is None and row.number != self.last_session:
            yield "only the latest game session can be open."

    def combatant(self, row: format.Combatant) -> Faults:
        battle, vehicle = self.battles[row.battle_id], self.vehicles[row.vehicle_id]
        if not battle.ended == bool(row.ending) == bool(row.status):
            yield "it has an ending and a status once its battle is over, and not before."
        if self._again("fights", vehicle.id, battle.id if battle.ended else "now"):
            yield f"{vehicle.name} is in a battle twice, or in two at once."
        if self._add(1, "combatants", battle.id) > limits.COMBATANTS:
            yield f"a battle can hold at most {limits.COMBATANTS} vehicles."

    def question(self, row: format.Question) -> Faults:
        yield from self._entries(row.source)
        if (row.kind == "harm") != (row.person_id is not None):
            yield "a question of harm names a person, and no other does."
        if row.kind == "arc" and row.system_id is None:
            yield "a question about an Arc of Fire names a system."


def _spec(row: format.System) -> SystemSpec:
    values = {name: getattr(row, name) for name in SystemSpec._fields}
    return SystemSpec(**values | {"functions": tuple(Function(*f) for f in row.functions)})


def _build(design: DesignSpec) -> Faults:
    """What the editors get right by how they build a design, and so never check."""
    kinds = Counter(system.kind for system in design.systems)
    if design.ruleset == LIVING_STEEL:
        if set(kinds) - {Kind.AREA}:
            yield "every system of a Living Steel design is an area."
        return
    if (kinds[Kind.HULL], kinds[Kind.MOBILITY], kinds[Kind.AREA]) != (1, 1, 0):
        yield "a Flying Lead design has one hull, one mobility and no area."
    if len({system.name.casefold() for system in design.systems}) < len(design.systems):
        yield "two of its systems have the same name."
    for system in design.systems:
        if len(system.functions) != 1 or (system.kind == Kind.WEAPON and system.ap is None):
            yield f"{system.name} must have one function, and an AP if it is a weapon."


def _check_log(archive: format.Archive, known: dict[type, set[int]]) -> None:
    subjects = [(name, {None, format.NO_LONGER, *known[model]}) for name, model in SUBJECTS.items()]
    number = 0
    for place, entry in enumerate(archive.log):
        if not number < entry.number <= archive.campaign.version:
            why = "entries' numbers must rise, to no more than the campaign's version."
            raise Damaged(f"log[{place}]", why)
        if why := _bad_date(entry, ("at",)):
            raise Damaged(f"log[{place}]", why)
        number = entry.number
        for index, event in enumerate(entry.events):
            where = f"log[{place}].events[{index}]"
            for name, ids in subjects:
                if getattr(event, name) not in ids:
                    raise Damaged(where, _missing(name, getattr(event, name), SUBJECTS[name]))
            if event.kind in _HITS and not (event.vehicle_id or entry.undone):
                raise Damaged(where, "a hit that still stands needs its vehicle.")
            _check_words(event, where)


def _check_words(event: format.Event, where: str) -> None:
    if event.kind not in KINDS:
        raise Damaged(where, f"this site knows no kind of event called “{event.kind}”.")
    data = free_form(EVENT_DATA, event.data, f"{where}.data")
    try:
        line(0, event.date, event.kind, data)
        if event.kind in _ABOUT_FUNCTIONS:
            msgspec.convert(data, _AboutFunctions)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        cause = f"{type(error).__name__}: {error}"[:200]
        raise Damaged(where, f"its data does not fit a “{event.kind}” event ({cause}).") from None
