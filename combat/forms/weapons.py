"""The library's weapons."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaign.forms.base import ActionForm
from campaign.forms.fields import NameField, Number
from campaign.log.change import Change
from campaign.models import Campaign, Ruleset
from combat.actions.weapons import save_weapon
from combat.forms.shot import pen_field, projectile_choices
from combat.models import LibraryTable, Weapon
from vehicles.rules import checks


class LibraryWeapon(forms.Form):
    """A name in use corrects that weapon, as it does in a campaign."""

    name = NameField()
    projectile = forms.ChoiceField()
    pen = pen_field()
    ap = Number(*checks.AP, label="AP")

    def __init__(self, ruleset: str, data: Mapping[str, Any] | None, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)
        self.ruleset = ruleset
        if ruleset == Ruleset.FLYING_LEAD:
            del self.fields["projectile"], self.fields["pen"]
        else:
            del self.fields["ap"]
            self.fields["pen"].required = True
            projectiles = projectile_choices(LibraryTable.of_game(ruleset))
            self.fields["projectile"] = forms.ChoiceField(choices=projectiles)

    def save(self) -> Weapon:
        figures = dict(self.cleaned_data)
        where = {"campaign": None, "ruleset": self.ruleset, "name": figures.pop("name")}
        return Weapon.objects.update_or_create(figures, **where)[0]


class CopyWeapons(ActionForm[Campaign]):
    """Copy `weapons` from the site's library, by their ids there. A name in use is corrected."""

    title = "Weapons from the library"
    explanation = "One that you already have by that name takes the library's figures."
    submit = "Copy"

    weapons = forms.TypedMultipleChoiceField(
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one weapon."},
    )

    def prepare(self) -> None:
        library = Weapon.library().filter(ruleset=self.campaign.ruleset)
        self.offer("weapons", offered := list(library.values_list("id", "name")))
        if not offered:
            self.explanation = "The library has no weapons for this game yet."

    def perform(self, change: Change) -> None:
        chosen = Weapon.library().filter(pk__in=self.cleaned_data["weapons"])
        for figures in chosen.values("name", "projectile", "pen", "ap"):
            save_weapon(change, **figures)
