"""The sheets of designs, for a campaign or the library."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from campaign import limits
from campaign.log.change import Change
from campaign.log.kinds import KINDS
from campaign.log.recorder import Recorder
from campaign.models import Campaign, Event
from repairs.actions.designs import update_design, update_library_design
from repairs.spreadsheets.design_columns import LAYOUTS, SYSTEM_COLUMNS
from repairs.spreadsheets.names import by_name, folded
from repairs.spreadsheets.report import Report
from vehicles.actions.designs import add_designs, store_designs
from vehicles.models import Design
from vehicles.queries.designs import DESIGN_FIELDS, specs
from vehicles.rules.checks import problems
from vehicles.rules.design import (
    LIVING_STEEL,
    DesignSpec,
    Kind,
    SystemSpec,
    flying_lead_systems,
)
from vehicles.spreadsheets.layout import Values
from vehicles.spreadsheets.tables import Fault, Row

_OF_SYSTEM = {column.key for column in SYSTEM_COLUMNS}
_NEEDED = {
    "system": ("hit_range", "pf", "damage_number", "functions"),
    "Flying Lead design": ("armour", "quality", "crew"),
}


def _stored(campaign: Campaign | None, ruleset: str) -> list[DesignSpec]:
    where = {"design__campaign": campaign, "design__ruleset": ruleset, "design__removed": False}
    return list(specs(**where).values())


def _design_values(design: DesignSpec) -> dict[str, Any]:
    return {name: getattr(design, name) for name in DESIGN_FIELDS} | {
        "weapons": tuple((system.name, system.ap) for system in design.of_kind(Kind.WEAPON)),
        "special_rules": tuple(system.name for system in design.of_kind(Kind.RULE)),
    }


def _system_values(system: SystemSpec) -> dict[str, Any]:
    named = {"system": system.name, "hit_range": (system.low, system.high)}
    values = system._asdict() | named | {"alm": system.target_size}
    return {key: values[key] for key in _OF_SYSTEM}


def export(campaign: Campaign | None, ruleset: str) -> Iterator[Values]:
    for design in sorted(_stored(campaign, ruleset), key=lambda design: folded(design.name)):
        own = _design_values(design)
        if ruleset == LIVING_STEEL:
            for system in design.systems:
                yield own | _system_values(system)
                own = {"name": design.name}
        else:
            yield own


def apply(change: Change | None, ruleset: str, rows: Sequence[Row], report: Report) -> None:
    """With no `change`, to the library."""
    campaign = change.campaign if change else None
    stored = {folded(design.name): design for design in _stored(campaign, ruleset)}
    designs = Design.objects.filter(campaign=campaign, ruleset=ruleset, removed=False).in_bulk()
    added = []
    for name, own in by_name(rows).items():
        if len(own) > limits.SYSTEMS:
            cause = f"{own[0].name} has {len(own):,} rows. A design has at most {limits.SYSTEMS}."
            report.faults.append(own[0].fault("name", cause, own))
            continue
        if not all(row.sound for row in own):
            continue
        draft = _Draft(own, stored.get(name), ruleset)
        report.faults += draft.faults
        if draft.faults:
            continue
        if old := draft.old:
            with report.blaming(own[0]):
                details = _update(change, designs[old.id], old, draft.new)
                report.add(own, old.name, details, old.id)
        else:
            added.append(draft.new)
            report.add(own, draft.new.name, _described(draft.new), None)
    if change:
        add_designs(change, added)
    else:
        store_designs(Recorder().save_all, None, added)


def _update(change: Change | None, design: Design, old: DesignSpec, new: DesignSpec) -> list[str]:
    if not (details := _differences(old, new)):
        return []
    if not change:
        update_library_design(design, new)
        return details
    start = len(change.events)
    update_design(change, design, new)
    return details + told(change.events[start + 1 :])


def told(events: Iterable[Event]) -> list[str]:
    return [KINDS[event.kind].words(event.data) for event in events]


def _described(design: DesignSpec) -> list[str]:
    details = LAYOUTS[design.ruleset].described(_design_values(design))
    return details + [_system_line(system) for system in design.of_kind(Kind.AREA)]


def _system_line(system: SystemSpec) -> str:
    figures = LAYOUTS[LIVING_STEEL].described(_system_values(system))[1:]
    return f"{system.name}. {'; '.join(figures)}"


def _differences(old: DesignSpec, new: DesignSpec) -> list[str]:
    layout = LAYOUTS[old.ruleset]
    details = layout.differences(_design_values(old), _design_values(new))
    was, now = ({s.name: s for s in design.of_kind(Kind.AREA)} for design in (old, new))
    for name, system in now.items():
        if name not in was:
            details.append(f"New system: {_system_line(system)}")
        elif found := layout.differences(_system_values(was[name]), _system_values(system)):
            details.append(f"{name}. {'; '.join(found)}")
    details += [f"System removed: {name}" for name in was if name not in now]
    if [name for name in was if name in now] != [name for name in now if name in was]:
        details.append(f"Systems in a new order: {', '.join(now)}")
    return details


class _Draft:
    """A design as its rows would have it, with whatever they do not say left as it was."""

    def __init__(self, rows: Sequence[Row], old: DesignSpec | None, ruleset: str) -> None:
        self.rows, self.old = rows, old
        self.faults: list[Fault] = []
        self.row_of: dict[str, Row] = {}  # by the name of a system
        base = old or DesignSpec(rows[0].name, ruleset, ())
        said = self._said_once(base)
        systems = self._areas(base) if ruleset == LIVING_STEEL else self._fittings(base, said)
        self.new = replace(base, systems=systems, **said)
        if not self.faults and self.new != old:
            self._check()

    def _refuse(self, row: Row, key: str | None, cause: str) -> None:
        self.faults.append(row.fault(key, cause, self.rows))

    def _require(self, row: Row, what: str, name: str) -> None:
        for key in _NEEDED[what]:
            if key not in row.values and row.table.layout:
                heading = row.table.layout.by_key[key].heading
                self._refuse(row, key, f"{name} is a new {what}, and needs its {heading}.")

    def _said_once(self, base: DesignSpec) -> dict[str, Any]:
        """The design's own columns, which may be filled in on any of its rows."""
        columns, said = LAYOUTS[base.ruleset].by_key, dict[str, Any]()
        for row in self.rows:
            for key in row.values.keys() - _OF_SYSTEM - {"name"}:
                value, empty = row.values[key], columns[key].empty
                if said.setdefault(key, value) == empty:
                    said[key] = value
                elif value not in (said[key], empty):
                    self._refuse(row, key, f"An earlier row of {base.name} says otherwise.")
        return said

    def _fittings(self, base: DesignSpec, said: dict[str, Any]) -> tuple[SystemSpec, ...]:
        first, *repeats = self.rows
        for row in repeats:
            self.faults.append(row.fault("name", f"Row {first.number} is also {base.name}."))
        if not self.old:
            self._require(first, "Flying Lead design", base.name)
        was = _design_values(base)
        return flying_lead_systems(*(said.pop(k, was[k]) for k in ("weapons", "special_rules")))

    def _areas(self, base: DesignSpec) -> tuple[SystemSpec, ...]:
        """Systems that have no row stay, unless the rows' own hit ranges cover 00-99."""
        was = {folded(system.name): system for system in base.systems}
        listed: dict[str, SystemSpec] = {}
        for row in self.rows:
            if not (name := row.values.get("system")):
                if any(row.values.get(key) for key in _OF_SYSTEM):
                    self._refuse(row, "system", "Say which system this is.")
            elif (key := folded(name)) in listed:
                cause = f"Row {self.row_of[key].number} is also the {name} of {base.name}."
                self.faults.append(row.fault("system", cause))
            else:
                if key not in was:
                    self._require(row, "system", name)
                listed[key] = _revised(was.get(key, SystemSpec(name, ())), row.values)
                self.row_of[key] = row
        rolls = {roll for system in listed.values() for roll in range(system.low, system.high + 1)}
        return tuple((listed if len(rolls) == 100 else was | listed).values())

    def _check(self) -> None:
        for field, message, place in problems(self.new):
            system = "" if place is None else folded(self.new.systems[place].name)
            if system:
                field = {"name": "system", "target_size": "alm"}.get(field, field)
            elif field == "systems":
                field = "functions" if "function" in message else "hit_range"
                message = f"{self.new.name}: {message}"
            self._refuse(self.row_of.get(system, self.rows[0]), field, message)


def _revised(system: SystemSpec, values: Values) -> SystemSpec:
    now = _system_values(system) | {key: values[key] for key in _OF_SYSTEM & values.keys()}
    del now["system"]
    (low, high), alm = now.pop("hit_range"), now.pop("alm")
    return system._replace(low=low, high=high, target_size=alm, **now)
