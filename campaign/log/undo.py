"""Taking entries back, from their before-values."""

from django.db.models import ProtectedError

from campaign import events
from campaign.errors import Conflict, Refusal
from campaign.log.change import Change
from campaign.log.footprint import Footprint
from campaign.log.players import release_strays
from campaign.log.reading import headlines
from campaign.log.recorder import batches, put_back
from campaign.models import Entry
from campaign.words import count

CLOCK_UNDONE = "A GM undid an entry that moved or started it."


def why_not(entry: Entry) -> str:
    if entry.undone:
        return "This entry has already been undone."
    if not entry.undoable:
        return "This kind of entry cannot be undone."
    if entry.footprint is None:
        return "This entry is too old to undo."
    return ""


def in_the_way(entry: Entry) -> list[int]:
    """The ids of the later entries that would have to go with this one, oldest first."""
    return _sweep(entry)[0]


def _sweep(entry: Entry) -> tuple[list[int], Footprint]:
    taken = Footprint.from_json(entry.footprint or {})
    later = Entry.objects.filter(
        campaign_id=entry.campaign_id, number__gt=entry.number, undoable=True, undone=False
    )
    blocking = []
    for pk, data in later.order_by("number").values_list("pk", "footprint"):
        if taken.blocked_by(footprint := Footprint.from_json(data or {})):
            taken.absorb(footprint)
            blocking.append(pk)
    return blocking, taken


def undo(change: Change, entry: Entry, *, up_to: int = 0) -> None:
    """Undo an entry. Those in its way go with it if their ids are no higher than `up_to`."""
    if reason := why_not(entry):
        raise Refusal(reason)
    blocking, footprint = _sweep(entry)
    words = headlines([entry.pk, *blocking])
    if blocking and blocking[-1] > up_to:
        raise Conflict(
            f"{count(len(blocking), 'later entry is', 'later entries are')} in the way.",
            in_the_way=[{"id": pk, "words": words[pk]} for pk in blocking],
        )

    _take_back([entry.pk, *blocking])
    change.undoable = False
    change.campaign.refresh_from_db()
    release_strays(change)
    for pk in (entry.pk, *blocking):
        change.log(events.UNDONE, what=words[pk])
    if footprint.moves_date or footprint.starts_clock:
        _stop_clock(change)


def _take_back(entry_ids: list[int]) -> None:
    for batch in batches(entry_ids[::-1]):
        going = Entry.objects.filter(pk__in=batch)
        try:
            for before in going.order_by("-number").values_list("before", flat=True):
                put_back(before or {})
        except ProtectedError as error:
            raise Refusal("A member still belongs to that side. Move them first.") from error
        going.update(undone=True, before=None, footprint=None)


def _stop_clock(change: Change) -> None:
    """A running clock would make the same advance again at the next sweep."""
    campaign = change.campaign
    if campaign.clock_running:
        change.log(events.CLOCK_STOPPED, why=CLOCK_UNDONE)
    # One that had already stopped may have done so for a reason that is now undone too.
    if campaign.clock_running or campaign.clock_note:
        campaign.stop_clock(CLOCK_UNDONE)
