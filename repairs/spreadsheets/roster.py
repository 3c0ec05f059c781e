"""What the sheets of vehicles and of people share."""

from typing import Any

from repairs.spreadsheets.names import Sides
from vehicles.models.vehicle import OnRoster
from vehicles.spreadsheets import cells
from vehicles.spreadsheets.layout import NAMESAKES, Column, Values
from vehicles.spreadsheets.tables import Row

ANNOTATIONS = (
    Column("hidden", "Hidden", "Yes hides it from players.", cells.yes_or_no, False),
    Column("notes", "Notes", "Its side sees these.", cells.paragraphs, "", ("Note",)),
    Column("gm_notes", "GM's notes", "Only GMs see these.", cells.paragraphs, "", ("GM notes",)),
)


def annotations(item: OnRoster) -> dict[str, Any]:
    """Notes are tidied as a cell is, so that an export never differs from its source."""
    notes = {key: cells.tidied(getattr(item, key)) for key in ("notes", "gm_notes")}
    return {"hidden": item.hidden, **notes}


def wanted_by(row: Row, sides: Sides) -> dict[str, Any]:
    values = {k: v for k, v in row.values.items() if k != "name" and not k.startswith(NAMESAKES)}
    if "side" in values:
        values["side"] = sides.one(values["side"])
    return values


def differing(old: Values, new: Values) -> dict[str, Any]:
    return {key: value for key, value in new.items() if value != old[key]}
