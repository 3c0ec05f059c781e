import datetime
from typing import Any, ClassVar

from django import forms
from django.utils import timezone

from campaign import limits
from campaign.errors import Conflict, Refusal
from campaign.forms.base import ActionForm, EditForm
from campaign.forms.fields import GameDate, NotesField, Number, RowField, Switch
from campaign.log.change import Change
from campaign.models import Campaign
from campaign.words import long_date
from repairs.actions import time
from repairs.models import GameSession
from repairs.queries.outlook import repairs_for
from vehicles.models import Loss, Vehicle
from vehicles.queries.condition import condition_of

SLOWEST_PACE = 0.001


def _stop_switch() -> Switch:
    return Switch(
        "Stop when something needs me",
        help_text="A failed repair, a job newly blocked, or a roll to be made at the table.",
    )


class Advance(ActionForm[Campaign]):
    """Let time pass: so many `days`, `to_date`, or `until_ready`. 409 if `from_date` is stale."""

    title = "Advance the date"
    submit = "Advance"
    shows_working = True
    page = "repairs/advance.html"

    from_date = GameDate(widget=forms.HiddenInput)
    days = Number(1, limits.DAYS, required=False, label="By days")
    to_date = GameDate(required=False, label="Or to a date")
    until_ready = RowField(Vehicle, required=False, label="Or until ready", empty_label="")
    stop_when_needed = _stop_switch()

    def prepare(self) -> None:
        if not self.is_bound:
            self.initial["from_date"] = self.campaign.date
            self.narrow("until_ready", pk__in=Loss.objects.values("vehicle_id"), fate="")

    def days_asked(self) -> int:
        """Until a vehicle is ready, the days that it takes if every roll passes."""
        data, today = self.cleaned_data, self.campaign.date
        if sum(bool(data[way]) for way in ("days", "to_date", "until_ready")) != 1:
            raise Refusal("Give the days, a date or a vehicle: one of the three.", "days")
        if vehicle := data["until_ready"]:
            repairs = repairs_for(self.campaign, [condition_of(vehicle, today)]).get(vehicle.pk)
            if not (repairs and repairs.whole.best):
                why = "has no date: see the workshop" if repairs else "needs no repair"
                raise Refusal(f"{vehicle} {why}.", "until_ready")
            return (repairs.whole.best - today).days
        days: int = data["days"] or (data["to_date"] - today).days
        if not 1 <= days <= limits.DAYS:
            raise Refusal(f"Choose a date in the ten years after {long_date(today)}.", "to_date")
        return days

    def perform(self, change: Change) -> None:
        data, today = self.cleaned_data, self.campaign.date
        if data["from_date"] != today:
            raise Conflict(f"The date has already moved, to {long_date(today)}.", date=today)
        time.advance(
            change,
            self.days_asked(),
            stop_when_needed=data["stop_when_needed"],
            until_ready=data["until_ready"],
        )


class StartClock(ActionForm[Campaign]):
    """Have the site advance the date by itself, at a pace and up to a limit."""

    title = "Start the clock"
    submit = "Start"
    explanation = "The date moves, and repairs go on, with nobody on the site."

    pace = forms.FloatField(
        label="Game days for each real day", min_value=SLOWEST_PACE, max_value=limits.PACE
    )
    days = Number(1, limits.DAYS, required=False, label="Stop after so many game days")
    stop_when_needed = _stop_switch()

    def prepare(self) -> None:
        campaign = self.campaign
        self.initial |= {
            "pace": f"{max(round(campaign.pace, 2), 0.01):g}",
            "days": campaign.clock_days,
            "stop_when_needed": campaign.stop_when_needed,
        }

    def perform(self, change: Change) -> None:
        data = self.cleaned_data
        days = data["days"] or self.campaign.clock_days
        time.start_clock(change, data["pace"], days, stop_when_needed=data["stop_when_needed"])


class ResumeClock(ActionForm[Campaign]):
    """Start a stopped clock again, at the same pace and up to the same limit."""

    title = "Resume the clock"
    submit = "Resume"

    def perform(self, change: Change) -> None:
        time.resume_clock(change)


class StopClock(ActionForm[Campaign]):
    """Stop the clock."""

    title = "Stop the clock"
    submit = "Stop"

    def perform(self, change: Change) -> None:
        time.stop_clock(change, "")


class OpenSession(ActionForm[Campaign]):
    """Open a game session. The clock stands still until it is closed."""

    title = "Open a game session"
    submit = "Open"

    notes = NotesField()

    def perform(self, change: Change) -> GameSession:
        return time.begin_session(change, self.cleaned_data["notes"])

    def destination(self, result: GameSession) -> str:
        return self.campaign.url


class CloseSession(ActionForm[GameSession]):
    """Close a game session. With `days` and `next_session`, spread downtime until then."""

    model: ClassVar[Any] = GameSession
    title = "Close {target}"
    submit = "Close the session"
    page = "repairs/close_session.html"

    notes = NotesField(help_text="Players see these.")
    gm_notes = NotesField(label="GM's notes")
    days = Number(0, limits.DAYS, required=False, label="Days of downtime")
    next_session = GameDate(required=False, label="Spread until (a real date)")
    stop_when_needed = _stop_switch()

    def prepare(self) -> None:
        self.edits("notes", "gm_notes")
        if not self.is_bound:
            self.initial |= {
                "days": self.campaign.clock_days,
                "next_session": timezone.localdate() + datetime.timedelta(7),
                "stop_when_needed": self.campaign.stop_when_needed,
            }

    def perform(self, change: Change) -> None:
        data = self.cleaned_data
        time.close_session(change, self.target, self.changes)
        if data["days"] and not data["next_session"]:
            raise Refusal("Say when the next game session is.", "next_session")
        if data["days"]:
            stop = data["stop_when_needed"]
            time.spread_downtime(change, data["days"], data["next_session"], stop_when_needed=stop)


class EditSession(EditForm[GameSession]):
    """Edit a game session's notes."""

    model = GameSession

    notes = NotesField(help_text="Players see these.")
    gm_notes = NotesField(label="GM's notes")
