"""Reading a file, and making a campaign or the library agree with it.

A preview is the import itself, rolled back, so the two cannot drift apart.
"""

from dataclasses import dataclass, replace
from pathlib import PurePath

from django.db import transaction

from campaign import limits
from campaign.errors import Conflict, Refusal
from campaign.log.change import Change, trying
from campaign.models import Campaign, Ruleset
from repairs import events
from repairs.spreadsheets import designs, people, stock, vehicles
from repairs.spreadsheets.layouts import EVERY_LAYOUT, layout_of, layouts
from repairs.spreadsheets.names import Sides
from repairs.spreadsheets.report import Report
from vehicles.spreadsheets import csv_files, xlsx_files
from vehicles.spreadsheets.sheets import MB, Cell, Sheet, too_long
from vehicles.spreadsheets.tables import (
    IGNORE,
    Choices,
    Fault,
    Row,
    Table,
    known_headings,
    read_table,
)


class Unimportable(Refusal):
    """The file has faults."""

    def __init__(self, report: Report) -> None:
        super().__init__(f"Nothing was imported. {report.faults[0]}")
        self.report = report


class Outdated(Conflict):
    """The import would no longer do what its preview showed."""

    def __init__(self, report: Report) -> None:
        super().__init__("Nothing was imported: it would not do what the preview showed.")
        self.report = report


@dataclass(frozen=True)
class Upload:
    name: str
    tables: list[Table]

    def rows(self, kind: str) -> list[Row]:
        return [row for t in self.tables if t.layout and t.layout.key == kind for row in t.rows]


def check_size(size: int) -> None:
    if size > limits.SHEET_BYTES:
        raise Refusal(f"A file can be at most {limits.SHEET_BYTES // MB} MB.")


def read_sheets(data: bytes, name: str) -> list[Sheet]:
    """CSV, XLSX or pasted rows, told apart by their content."""

    def known(cells: list[Cell]) -> int:
        return max(len(known_headings(layout, cells)) for layout in EVERY_LAYOUT)

    check_size(len(data))
    if data.startswith(xlsx_files.SIGNATURE):
        sheets = xlsx_files.read(data)
    else:
        sheets = [csv_files.read(data, PurePath(name).stem, known)]
    if not (sheets := [sheet for sheet in sheets if sheet.rows]):
        raise Refusal("The file is empty.")
    return sheets


def parse(
    sheets: list[Sheet], name: str, campaign: Campaign | None, choices: Choices | None = None
) -> Upload:
    """Everything that needs no lock. With no campaign, for the library."""
    wanted, choices = layouts(campaign), choices or Choices()
    kinds = {at: _key(kind, campaign) for at, kind in choices.kinds.items()}
    choices = replace(choices, kinds=kinds)
    others = [layout for layout in EVERY_LAYOUT if layout not in wanted]
    tables = [read_table(s, wanted, others, choices, alone=len(sheets) == 1) for s in sheets]
    if sum(len(table.rows) + len(table.left_out) for table in tables) > limits.SHEET_ROWS:
        raise too_long()
    return Upload("".join(filter(str.isprintable, name[: limits.NAME])), tables)


def _key(kind: str, campaign: Campaign | None) -> str:
    return kind if kind in ("", IGNORE) else layout_of(campaign, kind).key


def preview(upload: Upload, campaign: Campaign | None) -> Report:
    if campaign is None:
        with transaction.atomic():
            report = _apply(upload, None)
            transaction.set_rollback(True)
        return report
    with trying(campaign.pk) as change:
        return _apply(upload, change)


def carry_out(upload: Upload, change: Change | None, fingerprint: str | None = None) -> Report:
    """All or nothing: let its refusals leave the `changing` block. With no change, to the library.

    Given a preview's `fingerprint`, it does only what that preview showed.
    """
    with transaction.atomic():
        report = _apply(upload, change)
        if report.faults:
            raise Unimportable(report)
        if fingerprint is not None and fingerprint != report.fingerprint:
            raise Outdated(report)
    if change and change.events:
        change.log(events.IMPORTED, file=upload.name, summary=report.summary)
        change.events.insert(0, change.events.pop())  # the first event is the entry's headline
    return report


def _apply(upload: Upload, change: Change | None) -> Report:
    report = Report(upload.tables, [fault for table in upload.tables for fault in table.faults])
    if not (report.faults or any(table.rows or table.left_out for table in upload.tables)):
        report.faults.append(Fault("", None, "", "There are no rows under headings to import."))
    try:
        for ruleset in Ruleset.values:
            if rows := upload.rows(ruleset):
                designs.apply(change, ruleset, rows, report)
        if change:
            sides = Sides(change, report)
            for kind in (vehicles, people, stock):
                if rows := [row for row in upload.rows(kind.LAYOUT.key) if row.sound]:
                    kind.apply(change, rows, sides, report)
    except Refusal as refusal:  # a limit on the whole campaign, which is no one row's fault
        report.faults.append(Fault("", None, "", refusal.message))
    report.finish()
    return report
