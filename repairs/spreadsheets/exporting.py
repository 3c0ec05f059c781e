"""Exports, and the templates that are exports without rows."""

from collections.abc import Callable, Iterable

from campaign.errors import Refusal
from campaign.models import Campaign
from campaign.words import listed
from repairs.spreadsheets import designs, people, stock, vehicles
from repairs.spreadsheets.layouts import kinds, layout_of
from vehicles.spreadsheets import csv_files, xlsx_files
from vehicles.spreadsheets.layout import Layout, Values

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

_EXPORTS: dict[str, Callable[[Campaign], Iterable[Values]]] = {
    kind.LAYOUT.key: kind.export for kind in (vehicles, people, stock)
}


def export(
    campaign: Campaign | None, kind: str | None, extension: str, *, template: bool = False
) -> bytes:
    """For GMs: nothing is hidden. With no campaign, the library. With no kind, all of them."""
    if extension not in CONTENT_TYPES:
        raise Refusal("The file's name must end in .csv or .xlsx.")
    if extension == "csv" and not kind:
        raise Refusal(f"A CSV file holds one of the kinds: {listed(kinds(campaign))}.", "kind")
    layouts = [layout_of(campaign, kind)] if kind else kinds(campaign).values()
    sheets = [layout.export([] if template else _rows(campaign, layout)) for layout in layouts]
    return csv_files.write(sheets[0]) if extension == "csv" else xlsx_files.write(sheets)


def _rows(campaign: Campaign | None, layout: Layout) -> Iterable[Values]:
    if campaign and layout.key in _EXPORTS:
        return _EXPORTS[layout.key](campaign)
    return designs.export(campaign, layout.key)
