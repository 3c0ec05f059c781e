from functools import cached_property
from typing import Any

from django import forms

from campaign.actions.editing import hide_entry
from campaign.errors import Conflict, Refusal
from campaign.forms.base import ActionForm
from campaign.forms.fields import Switch
from campaign.log import reading, undo
from campaign.log.change import Change
from campaign.models import Entry

LISTED = 30


class Undo(ActionForm[Entry]):
    """Take back an entry and all that it caused. Answers 409 with any later entries in the way."""

    model = Entry
    title = "Undo"
    submit = "Undo"
    danger = True
    page = "campaign/undo.html"

    up_to = forms.IntegerField(
        required=False,
        widget=forms.HiddenInput,
        help_text="Also undo the entries in the way, if this is the id of the last of them.",
    )

    @cached_property
    def preview(self) -> dict[str, Any]:
        if refusal := undo.why_not(self.target):
            return {"refusal": refusal}
        blocking = undo.in_the_way(self.target)
        words = reading.headlines(blocking[:LISTED])
        return {
            "lines": reading.lines(self.target.events.order_by("id")[:LISTED]),
            "in_the_way": [words[pk] for pk in blocking[:LISTED]],
            "more": len(blocking[LISTED:]),
            "total": len(blocking) + 1,
            "up_to": blocking[-1] if blocking else 0,
        }

    def refuse(self, refusal: Refusal) -> None:
        moved_on = "The log has moved on. " if isinstance(refusal, Conflict) else ""
        self.add_error(None, moved_on + refusal.message)

    def perform(self, change: Change) -> None:
        undo.undo(change, self.target, up_to=self.cleaned_data["up_to"] or 0)


class HideEntry(ActionForm[Entry]):
    """Hide an entry from players, or show it again."""

    model = Entry
    title = "Who sees this entry"

    hidden = Switch("Hidden from players", initial=True)

    def perform(self, change: Change) -> None:
        hide_entry(change, self.target, hidden=self.cleaned_data["hidden"])
