"""A campaign, written as an archive."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.db import connection
from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils.text import slugify

from campaign.models import Campaign, Entry, Event
from motorpool.archive import format
from motorpool.archive.sections import (
    ENTRY_FIELDS,
    SECTIONS,
    SUBJECTS,
    Ids,
    Section,
    remap_subjects,
)
from vehicles.models import Vehicle

_BEGIN_READING = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}

CLOCK_NOTE = "The campaign was restored from an archive."


def dump(campaign_id: int) -> bytes:
    """The archive, as JSON. Its ids count from 1, so the same campaign gives the same bytes."""
    ids: Ids = {}
    with _snapshot():
        lists = {section.key: _rows(section, campaign_id, ids) for section in SECTIONS}
        campaign, log = _campaign(campaign_id, ids), _log(campaign_id, ids)
    return _a_row_to_a_line(
        format.Archive(format.FORMAT, format.VERSION, campaign, log=log, **lists)
    )


def file_name(campaign: Campaign) -> str:
    return f"{slugify(campaign.name) or 'campaign'}-{campaign.date}.json"


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every read sees one moment. Unlike atomic(), it keeps no writer waiting on SQLite."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN_READING[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _rows(section: Section, campaign_id: int, ids: Ids) -> list[Any]:
    stored = section.stored(campaign_id).values_list(*section.fields)
    rows = [section.row(*values) for values in stored]
    own = ids[section.model] = {row.id: number for number, row in enumerate(rows, 1)}
    for row in rows:
        row.id = own[row.id]
        section.remap(row, ids)
    return rows


def _campaign(campaign_id: int, ids: Ids) -> format.Campaign:
    values = Campaign.objects.values(*format.Campaign.__struct_fields__, "clock_due").get(
        pk=campaign_id
    )
    if values.pop("clock_due"):  # a restored clock never runs, and should say why
        values["clock_note"] = CLOCK_NOTE
    if shot := values["last_shot"]:
        shot["firer"] = ids[Vehicle].get(shot.get("firer"))
    return format.Campaign(**values)


def _log(campaign_id: int, ids: Ids) -> list[format.Entry]:
    # The data goes through as text: parsing it would take longer than all the rest.
    stored = (
        Event.objects.filter(campaign_id=campaign_id)
        .order_by("id")
        .values_list("entry_id", "date", "kind", Cast("data", TextField()), "gm_only", *SUBJECTS)
    )
    events = defaultdict(list)
    for entry_id, date, kind, data, *rest in stored:
        event = format.Event(date, kind, msgspec.Raw(data), *rest)
        remap_subjects(event, ids)
        events[entry_id].append(event)
    entries = Entry.objects.filter(campaign_id=campaign_id).order_by("number")
    rows = entries.values_list("id", *ENTRY_FIELDS)
    return [format.Entry(*row[1:], events=events[row[0]]) for row in rows]  # type: ignore[misc]


def _a_row_to_a_line(archive: format.Archive) -> bytes:
    """So that an editor can open it, and two can be compared."""
    encode, parts = msgspec.json.Encoder().encode, []
    for key, value in msgspec.structs.asdict(archive).items():
        if value and isinstance(value, list):
            parts.append(b"%b: [\n%b\n]" % (encode(key), b",\n".join(map(encode, value))))
        else:
            parts.append(b"%b: %b" % (encode(key), encode(value)))
    return b"{\n%b\n}\n" % b",\n".join(parts)
