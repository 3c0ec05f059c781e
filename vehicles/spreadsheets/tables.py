"""Finding the table in a sheet: its headings, what kind of rows it holds, and their values."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from openpyxl.utils import get_column_letter

from campaign.words import listed
from vehicles.rules.notation import Unreadable
from vehicles.spreadsheets.cells import keyword
from vehicles.spreadsheets.layout import UNSAID, Column, Layout
from vehicles.spreadsheets.sheets import ABOVE_TABLE, Cell, Sheet, is_empty

IGNORE = "-"
TOTALS = ("total", "totals")


@dataclass(frozen=True)
class Choices:
    """What the user has said about a file. A key is for every sheet, or begins like `People!`."""

    kinds: Mapping[str, str] = field(default_factory=dict)  # "People!" or "": a kind, or IGNORE
    columns: Mapping[str, str] = field(default_factory=dict)  # heading or letter: our heading
    leave_out: Collection[str] = frozenset()  # row numbers


class Fault(NamedTuple):
    sheet: str
    row: int | None
    column: str
    cause: str
    rows: Sequence[int] = ()  # leaving these out gets rid of it

    def __str__(self) -> str:
        where = ", ".join(filter(None, [self.sheet, self.place]))
        return f"{where}: {self.cause}" if where else self.cause

    @property
    def place(self) -> str:
        column = f", column {self.column}" if self.column else ""
        return f"row {self.row}{column}" if self.row else ""


@dataclass
class Heading:
    letter: str
    text: str
    column: Column | None = None
    known_as: Column | None = None  # before the user's choice
    chosen: bool = False
    sample: str = ""

    def __str__(self) -> str:
        return f"{self.letter} ({self.text})" if self.text else self.letter


@dataclass(slots=True, eq=False)
class Row:
    table: "Table"
    number: int
    values: dict[str, Any]  # by column key; what the row does not say is not there
    sound: bool = True

    @property
    def name(self) -> str:
        return str(self.values.get("name", ""))

    def fault(self, key: str | None, cause: str, rows: Sequence["Row"] = ()) -> Fault:
        found = (h for h in self.table.headings if h.column and h.column.key == key)
        numbers = [row.number for row in rows or [self] if row.table is self.table]
        return Fault(self.table.name, self.number, str(next(found, "")), cause, numbers)


@dataclass(eq=False)
class Table:
    name: str
    layout: Layout | None = None
    heading_row: int = 0
    headings: list[Heading] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    left_out: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    @property
    def unread(self) -> list[Heading]:
        return [h for h in self.headings if h.text and not (h.column or h.chosen)]

    def refuse(self, cause: str, heading: Heading | None = None) -> None:
        row = self.heading_row if heading else None
        self.faults.append(Fault(self.name, row, str(heading or ""), cause))


def known_headings(layout: Layout, cells: Sequence[Cell]) -> set[str]:
    return {column.key for cell in cells if (column := layout.column(cell))}


def read_table(
    sheet: Sheet,
    wanted: Sequence[Layout],
    others: Sequence[Layout],
    choices: Choices,
    *,
    alone: bool,
) -> Table:
    """A sheet among several is passed over if it is hidden, or holds nothing that is `wanted`."""
    table = Table(sheet.name)
    kind = choices.kinds.get(f"{sheet.name}!") or choices.kinds.get("")
    if kind == IGNORE or (sheet.hidden and not (kind or alone)):
        return table
    fitting = _likeliest(sheet, [*wanted, *others], alone=alone)
    if kind:
        # Said of a whole workbook, a kind picks out the sheets that could be of it.
        outright = alone or choices.kinds.get(f"{sheet.name}!")
        fitting = [layout for layout in (wanted if outright else fitting) if layout.key == kind]
    match [layout for layout in fitting if layout in wanted]:
        case [layout]:
            table.layout = layout
            _read_headings(table, layout, sheet, choices)
            if not table.faults:
                _read_rows(table, layout, sheet, choices)
        case [] if alone and fitting:
            table.refuse(f"These rows are {fitting[0].title}, which cannot be imported here.")
        case unsure if unsure or alone:
            kinds = listed(layout.title for layout in unsure or wanted).replace(" and ", " or ")
            table.refuse(f"Its headings do not say what it holds. Choose {kinds}.")
    return table


def _top(sheet: Sheet) -> Iterator[tuple[int, list[Cell]]]:
    return islice(sheet.rows.items(), ABOVE_TABLE)


def _likeliest(sheet: Sheet, layouts: Sequence[Layout], *, alone: bool) -> list[Layout]:
    def fit(layout: Layout) -> tuple[int, bool, bool]:
        found = (known_headings(layout, cells) for _, cells in _top(sheet))
        keys = max(found, key=len, default=set())
        return len(keys), layout.columns[0].key in keys, layout.noun in sheet.name.casefold()

    fits = [fit(layout) for layout in layouts]
    known, _, titled = best = max(fits)
    if known < (1 if alone or titled else 2):
        return []
    return [layout for layout, own in zip(layouts, fits, strict=True) if own == best]


def _read_headings(table: Table, layout: Layout, sheet: Sheet, choices: Choices) -> None:
    chosen = {
        keyword(key.removeprefix(f"{sheet.name}!")): to
        for key, to in choices.columns.items()
        if key.startswith(f"{sheet.name}!") or "!" not in key
    }

    def fit(row: tuple[int, list[Cell]]) -> tuple[int, int]:
        known = len(known_headings(layout, row[1]))
        return known, 0 if known else min(sum(not is_empty(cell) for cell in row[1]), 3)

    table.heading_row, names = max(_top(sheet), key=fit)
    body = [cells for number, cells in sheet.rows.items() if number > table.heading_row]
    texts = [" ".join(str(name).split())[:100] for name in names]
    for place in range(max(map(len, [names, *body]))):
        heading = Heading(get_column_letter(place + 1), "".join(texts[place : place + 1]))
        heading.column = heading.known_as = layout.column(heading.text)
        filled = (c[place] for c in body if place < len(c) and not is_empty(c[place]))
        heading.sample = str(next(filled, ""))[:60]
        if to := chosen.get(keyword(heading.letter), chosen.get(keyword(heading.text))):
            heading.column, heading.chosen = layout.column(to), True
            if to != IGNORE and not heading.column:
                table.refuse(f"{layout.title} have no column called {to}.", heading)
        table.headings.append(heading)
    _check_headings(table, layout)


def _check_headings(table: Table, layout: Layout) -> None:
    seen: dict[str, Heading] = {}
    for heading in table.headings:
        if (column := heading.column) and seen.setdefault(column.key, heading) is not heading:
            cause = f"Column {seen[column.key]} is also read as {column.heading}. Choose one."
            table.refuse(cause, heading)
    if layout.columns[0].key not in seen:
        table.refuse(f"No column is headed {layout.columns[0].heading}. Choose the one that is it.")


def _read_rows(table: Table, layout: Layout, sheet: Sheet, choices: Choices) -> None:
    names, first = sheet.rows[table.heading_row], layout.columns[0]
    above, last = None, max(sheet.rows)
    for number, cells in sheet.rows.items():
        if number <= table.heading_row or (cells == names and len(names) > 1):
            continue  # a printed table repeats its headings
        row = Row(table, number, {first.key: above} if layout.grouped and above else {})
        faults = list(_read_cells(row, cells))
        above = row.values.get(first.key)
        if above is None and not faults:
            faults.append(row.fault(first.key, f"The row names no {first.heading.lower()}."))
        if number == last and keyword(row.name) in TOTALS and "side" not in row.values:
            faults.append(row.fault(first.key, "This looks like a row of totals."))
        if str(number) in choices.leave_out or f"{sheet.name}!{number}" in choices.leave_out:
            table.left_out.append(row)
        else:
            row.sound = not faults
            table.rows.append(row)
            table.faults += faults


def _read_cells(row: Row, cells: list[Cell]) -> Iterator[Fault]:
    for place, heading in enumerate(row.table.headings):
        cell = cells[place] if place < len(cells) else ""
        if not (column := heading.column):
            if not (heading.text or heading.chosen or is_empty(cell)):
                cause = "This has no heading. A cell with a comma in it may have lost its quotes."
                yield row.fault(None, cause)._replace(column=heading.letter)
                return
        elif not is_empty(cell):
            try:
                row.values[column.key] = column.read(cell)
            except Unreadable as error:
                row.values.pop(column.key, None)
                yield row.fault(column.key, str(error))
        elif column.empty is not UNSAID:
            row.values[column.key] = column.empty
