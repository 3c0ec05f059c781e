"""Plain edits: names, notes and settings, which set nothing else in motion."""

from collections.abc import Mapping
from typing import Any

from django.db.models import JSONField, TextField

from campaign import events, limits
from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.log.reading import headlines
from campaign.models import Campaign, Entry, Recorded, Side

SECRETS = {"gm_notes", "hidden"}


def edit(change: Change, row: Recorded, values: Mapping[str, Any]) -> None:
    """Set fields of a row, and log which ones changed."""
    for name, value in values.items():
        setattr(row, name, value)
    old = row.changed()
    change.save(row)

    subject: dict[str, Any] = {
        column.removesuffix("_id"): row for column in row.subject_columns[:1]
    }
    if "name" in old:
        change.log(events.RENAMED, was=old.pop("name"), what=str(row), **subject)
    told = events.SETTINGS_EDITED if isinstance(row, Campaign) else events.EDITED
    for kind, names in ((told, old.keys() - SECRETS), (events.SECRET_EDITED, old.keys() & SECRETS)):
        if names:
            change.log(kind, what=str(row), fields=sorted(_said(row, n) for n in names), **subject)


def _said(row: Recorded, column: str) -> str:
    """ "hours a day (6)". Notes, tables and players are named, but not repeated."""
    field = next(field for field in row._meta.concrete_fields if field.attname == column)
    if field.is_relation or isinstance(field, TextField | JSONField):
        return str(field.verbose_name)
    value = getattr(row, field.name)
    if isinstance(value, bool):
        value = "yes" if value else "no"
    return f"{field.verbose_name} ({'none' if value in (None, '') else value})"


def add_side(change: Change, name: str, *, opposition: bool = False) -> Side:
    if Side.objects.filter(campaign=change.campaign).count() >= limits.SIDES:
        raise Refusal(f"A campaign can have at most {limits.SIDES} sides.")
    side = Side(campaign=change.campaign, name=name, opposition=opposition)
    change.save(side)
    change.log(events.SIDE_ADDED, side=side)
    return side


def hide_entry(change: Change, entry: Entry, *, hidden: bool) -> None:
    if entry.hidden != hidden:
        Entry.objects.filter(pk=entry.pk).update(hidden=hidden)
        kind = events.ENTRY_HIDDEN if hidden else events.ENTRY_SHOWN
        change.log(kind, what=headlines([entry.pk])[entry.pk])
