"""An archive, made into a new campaign.

It is written a batch at a time, as one transaction would hold up every other game on SQLite.
Until the last batch it has no members and counts as deleted, so nobody sees it, and the sweep
purges what an interrupted restore leaves.
"""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from campaign.log import bulk
from campaign.log.change import refuse_repeat
from campaign.models import Campaign, Entry, Event, Member, Side, User
from campaign.rights import Role
from motorpool.actions.deletion import REVERSIBLE_FOR
from motorpool.archive import format
from motorpool.archive.checks import check
from motorpool.archive.parse import parse
from motorpool.archive.sections import ENTRY_FIELDS, SECTIONS, Ids, columns, remap_subjects
from vehicles.models import Vehicle

BATCH = 2_000
TIME_ALLOWED = datetime.timedelta(hours=1)


def restore(owner: User, document: bytes, key: str | None = None) -> Member:
    """Raises `Refusal`, with nothing written, or `AlreadyDone` if the key was used before."""
    refuse_repeat(key)
    archive = parse(document)
    check(archive)
    campaign = _begin(archive.campaign)
    ids = _write_rows(campaign, archive)
    _write_log(campaign, archive.log, ids)
    if shot := archive.campaign.last_shot:
        shot.firer = ids[Vehicle][shot.firer] if shot.firer else None
        campaign.last_shot = msgspec.to_builtins(shot)
    return _hand_over(campaign, owner, key, archive.log[0].number)


def _begin(archived: format.Campaign) -> Campaign:
    campaign = Campaign(**msgspec.structs.asdict(archived))
    campaign.tables, campaign.last_shot = msgspec.json.decode(archived.tables), None
    campaign.deleted_at = timezone.now() - REVERSIBLE_FOR + TIME_ALLOWED
    campaign.save()
    return campaign


@transaction.atomic
def _hand_over(campaign: Campaign, owner: User, key: str | None, first_entry: int) -> Member:
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)  # as for a new campaign
    refuse_repeat(key)
    Entry.objects.filter(campaign=campaign, number=first_entry).update(key=key)
    campaign.deleted_at, campaign.forecast_due = None, True
    campaign.save(force_update=True)
    side = Side.party(campaign)
    return Member.objects.create(campaign=campaign, user=owner, role=Role.OWNER, side=side)


def _write_rows(campaign: Campaign, archive: format.Archive) -> Ids:
    ids: Ids = {}
    for section in SECTIONS:
        rows = section.rows(archive)
        for row in rows:
            section.remap(row, ids)
        names = [name for name in section.fields if name != "id"]
        values = [msgspec.structs.astuple(row)[1:] for row in rows]
        plain = msgspec.to_builtins(values, builtin_types=(datetime.date, datetime.datetime))
        _insert(campaign, section.model, names, plain)
        made = section.stored(campaign.pk).values_list("id", flat=True)
        ids[section.model] = dict(zip((row.id for row in rows), made, strict=True))
    return ids


def _write_log(campaign: Campaign, log: list[format.Entry], ids: Ids) -> None:
    _insert(campaign, Entry, ENTRY_FIELDS, (msgspec.structs.astuple(entry)[:-1] for entry in log))
    made = Entry.objects.filter(campaign=campaign).order_by("number").values_list("id", flat=True)

    def events() -> Iterator[tuple[Any, ...]]:
        for entry, pk in zip(log, made, strict=True):
            for event in entry.events:
                remap_subjects(event, ids)
                event.data = msgspec.json.decode(event.data)  # so that what was checked is stored
                yield (pk, *msgspec.structs.astuple(event))

    _insert(campaign, Event, ("entry_id", *format.Event.__struct_fields__), events())


def _insert(
    campaign: Campaign, model: type[Model], names: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """Columns that are not named get their defaults."""
    shared = {"campaign_id": campaign.pk, "ruleset": campaign.ruleset}
    rest = {
        name: shared.get(name, field.get_default())
        for name, field in columns(model).items()
        if name != "id" and name not in names
    }
    every, remaining = [*names, *rest], ((*row, *rest.values()) for row in rows)
    # Each batch is made ready outside its transaction, which lets other writers in between.
    while batch := bulk.for_database(model, every, islice(remaining, BATCH)):
        with transaction.atomic():
            bulk.insert(model, every, batch)
