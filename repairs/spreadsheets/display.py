"""A report, laid out for the preview page."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from repairs.spreadsheets.report import Effect, Report
from vehicles.spreadsheets.tables import Choices, Fault, Table

LISTED = 200  # lines of a sheet, until the user asks for all
TICKS = 200  # rows shown as left out: a form can send only 1,000 fields

_TONES = {"new": "good", "changed": "work"}


class Line(NamedTuple):
    rows: Sequence[int]
    effect: str
    name: str
    details: Sequence[str] = ()

    @property
    def tone(self) -> str:
        return _TONES.get(self.effect, "plain")

    @property
    def span(self) -> str:
        first, last = self.rows[0], self.rows[-1]
        return str(first) if first == last else f"{first}–{last}"

    @property
    def numbers(self) -> str:
        return _numbers(self.rows)


@dataclass
class Section:
    table: Table
    kind: str  # as the user chose it, if they did
    faults: list[Fault]
    lines: list[Line]
    unlisted: int
    rest_unchanged: bool
    faulty: str  # row numbers, for the button that leaves them all out
    still_out: str  # and those left out that have no line

    @property
    def needs_mapping(self) -> bool:
        return bool(self.table.unread) or any(not fault.rows for fault in self.faults)


def sections(report: Report, choices: Choices, *, everything: bool) -> list[Section]:
    lines, faults = defaultdict(list), defaultdict(list)
    for outcome in report.outcomes:
        table = outcome.rows[0].table
        rows = [row.number for row in outcome.rows if row.table is table]
        lines[table.name].append(Line(rows, outcome.effect, outcome.name, outcome.details))
    for fault in report.faults:
        faults[fault.sheet].append(fault)
    limit = None if everything else LISTED
    return [
        _section(t, choices.kinds.get(f"{t.name}!", ""), faults[t.name], lines[t.name], limit)
        for t in report.tables
    ]


def _section(
    table: Table, kind: str, faults: list[Fault], lines: list[Line], limit: int | None
) -> Section:
    faulty = {number for fault in faults for number in fault.rows}
    doing = [line for line in lines if line.effect != Effect.UNCHANGED]
    shown = doing[:limit] if limit else lines
    out = [Line([row.number], "left out", row.name) for row in table.left_out[:TICKS]]
    return Section(
        table,
        kind,
        faults[:limit],
        sorted(shown + out),
        unlisted=len(lines) - len(shown) + len(faults) - len(faults[:limit]),
        rest_unchanged=len(doing) == len(shown) and faults == faults[:limit],
        faulty=_numbers(sorted(faulty)),
        still_out=_numbers(row.number for row in table.left_out[TICKS:]),
    )


def _numbers(rows: Iterable[int]) -> str:
    return " ".join(map(str, rows))
