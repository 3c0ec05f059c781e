"""What can be done with a campaign's designs, other than keying one in."""

from functools import cached_property
from typing import Any, ClassVar

from django import forms

from campaign.errors import Refusal
from campaign.forms.base import ActionForm, Target
from campaign.forms.fields import Gathered, RowField
from campaign.log.change import Change
from campaign.models import Campaign
from repairs.actions.designs import move_vehicle, remove_design, update_design
from repairs.forms import placements
from vehicles.actions.designs import add_designs
from vehicles.forms.base import VehicleForm
from vehicles.models import Design, Vehicle
from vehicles.queries.designs import library_specs, spec
from vehicles.rules.design import DesignSpec
from vehicles.rules.refit import Placements, differences

PLACEMENTS = "Where each lost function goes that the new design lacks."


class _Placing(ActionForm[Target]):
    page = "designs/placing.html"
    asked: list[placements.Asked] = []

    @property
    def placed(self) -> Placements:
        return placements.read(self["placements"].data)

    def refuse(self, refusal: Refusal) -> None:
        self.asked = placements.questions(refusal, self.placed)
        super().refuse(refusal)


class MoveVehicle(_Placing[Vehicle], VehicleForm):
    """Give a vehicle another design. Losses match by name; `placements` settles the rest."""

    title = "Another design for {target}"
    explanation = "Its losses, jobs and people go with it, wherever the names match."
    submit = "Change the design"
    shows_working = True

    design = RowField(Design)
    placements = Gathered(placements.gather, help_text=PLACEMENTS)

    def prepare(self) -> None:
        self.initial.setdefault("design", self.target.design_id)

    def perform(self, change: Change) -> None:
        move_vehicle(change, self.condition, self.cleaned_data["design"], self.placed)

    def destination(self, result: None) -> str:
        return self.target.url


class OneDesign(ActionForm[Design]):
    model: ClassVar[Any] = Design


class UpdateFromLibrary(_Placing[Design], OneDesign):
    """Make a design the same as the library's of that name, for its vehicles too."""

    title = "Update {target} from the library"
    submit = "Update"
    shows_working = True

    placements = Gathered(placements.gather, help_text=PLACEMENTS)

    @cached_property
    def original(self) -> DesignSpec | None:
        return library_specs(self.campaign.ruleset).get(self.target.name.casefold())

    @cached_property
    def explanation(self) -> str:  # type: ignore[override]
        if not self.original:
            return f"The library has no design called {self.target}."
        return " ".join(differences(spec(self.target.pk), self.original)) or "They are the same."

    def perform(self, change: Change) -> None:
        if not self.original:
            raise Refusal(self.explanation)
        update_design(change, self.target, self.original, self.placed)


class CopyFromLibrary(ActionForm[Campaign]):
    """Copy `designs` from the site's library, by their ids there."""

    title = "Copy from the library"
    explanation = "The copies are this campaign's own: editing one changes nothing elsewhere."
    submit = "Copy"

    designs = forms.TypedMultipleChoiceField(
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one design."},
    )

    @cached_property
    def library(self) -> dict[str, DesignSpec]:
        return library_specs(self.campaign.ruleset)

    def prepare(self) -> None:
        names = Design.listed_for(self.member).values_list("name", flat=True)
        have = {name.casefold() for name in names}
        offered = sorted(self.library.items(), key=lambda pair: (pair[0] in have, pair[0]))
        self.offer("designs", ((d.id, d.name + " (again)" * (key in have)) for key, d in offered))

    def perform(self, change: Change) -> None:
        chosen = set(self.cleaned_data["designs"])
        add_designs(change, [design for design in self.library.values() if design.id in chosen])


class CopyDesign(OneDesign):
    """Add a design with the same figures, and a number after its name."""

    title = "Duplicate {target}"
    submit = "Duplicate"

    def perform(self, change: Change) -> Design:
        return add_designs(change, [spec(self.target.pk)])[0]

    def destination(self, result: Design) -> str:
        return result.url


class RemoveDesign(OneDesign):
    """Remove a design that no vehicle has, with any parts made for it."""

    title = "Remove {target}?"
    explanation = "Any parts made for it go too. You can undo this from the log."
    submit = "Remove"
    danger = True

    def perform(self, change: Change) -> None:
        remove_design(change, self.target)

    def destination(self, result: None) -> str:
        return f"{self.campaign.url}designs/"
