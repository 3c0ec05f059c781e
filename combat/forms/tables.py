"""A rule table as a form field, for the tables page and the admin."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import slugify

from campaign.forms.grid import REQUIRED, Column, Fault, GridField, Typed, cell_error, faults
from campaign.tables import OwnTables, Row, Source
from combat.rules.table_checks import KEY, ROWS, Layout, problems
from combat.rules.tables import TOTAL_SYSTEM_OUT
from repairs.models.job import LEVELS
from vehicles.rules.notation import read_whole, write_signed

_JOBS = dict(LEVELS) | {"rig": "Jury-rig", "strip": "Strip"}
_SIXTHS = {str(n): f"{n}/6" for n in range(1, TOTAL_SYSTEM_OUT)}
_CHANCES = {"0": "Superficial", **_SIXTHS, str(TOTAL_SYSTEM_OUT): "Total System Out"}

_SOURCES = {
    Source.BOOK: "The book's figures.",
    Source.STAND_IN: "Stand-in: these figures are not the book's.",
    Source.OWN: "Keyed in on this site.",
}

# How a column is keyed in, where that is not as a plain name or number.
_KEYING: dict[str, dict[str, Any]] = {
    "key": {"label": "", "empty": ""},
    "system": {"label": ""},
    "job": {"heading": lambda job: _JOBS.get(job, job)},
    "chance": {"choices": _CHANCES},
    "level": {"choices": dict(LEVELS)},
    "bonus": {"write": write_signed},
    "modifier": {"write": write_signed},
    "low": {"hint": "any"},
    "high": {"hint": "any"},
    "odds": {"hint": "no roll"},
}


def _columns(layout: Layout) -> list[Column]:
    columns = []
    for name, cell in layout.cells.items():
        column = Column(name, cell.label, empty=None if cell.optional else REQUIRED)
        if isinstance(cell.allowed, range):
            column = column._replace(read=read_whole)
        if name == "name" and layout.fixed == "system":
            column = column._replace(heading=str)
        elif name == "name":
            column = column._replace(hint=f"Add a {cell.label.lower()}")
        columns.append(column._replace(**_KEYING.get(name, {})))
    return columns


class TableField(GridField):
    def __init__(self, layout: Layout, own: OwnTables) -> None:
        table = layout.table
        super().__init__(_columns(layout), table.key, ROWS, grows=not layout.fixed)
        self.layout, self.label = layout, table.title
        self.help_text = _SOURCES[table.source(own)]
        self.initial = self.typed(table.rows(own))

    def clean(self, value: Sequence[Typed]) -> list[dict[str, Any]]:
        rows = super().clean(value)
        if "key" in self.layout.cells:
            _give_keys(rows)
        if found := problems(self.layout.table.key, rows):
            raise forms.ValidationError([cell_error(*problem) for problem in found])
        return rows


def _give_keys(rows: list[dict[str, Any]]) -> None:
    """Saved weapons know a projectile by its key, which stays when it is renamed."""
    taken = {row["key"] for row in rows}
    for row in (row for row in rows if not row["key"]):
        key = stem = slugify(row["name"]).replace("-", "_")[: KEY - 3] or "projectile"
        number = 1
        while key in taken:
            key = f"{stem}_{(number := number + 1)}"
        row["key"] = key
        taken.add(key)


class TableForm(forms.Form):
    def __init__(self, layout: Layout, own: OwnTables, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.table, self.source = layout.table, layout.table.source(own)
        self.fields[self.table.key] = TableField(layout, own)

    @property
    def grid(self) -> forms.BoundField:
        return self[self.table.key]

    @property
    def rows(self) -> Sequence[Row]:
        rows: Sequence[Row] = self.cleaned_data[self.table.key]
        return rows

    @property
    def faults(self) -> list[Fault]:
        return faults(self)
