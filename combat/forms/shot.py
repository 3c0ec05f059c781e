"""A shot's figures, which a hit and its odds share."""

from functools import cached_property
from typing import Any, NamedTuple

from django import forms

from campaign import limits
from campaign.forms.fields import NameField, Number, RowField, Switch
from campaign.tables import Row
from combat.models import Weapon
from combat.rules.flying_lead import PRECISION
from combat.rules.living_steel import Shot
from combat.rules.tables import PROJECTILES
from vehicles.forms.base import VehicleForm
from vehicles.models import System, Vehicle
from vehicles.rules import checks
from vehicles.rules.design import Kind

LIVING_STEEL_FIELDS = ("projectile", "pen", "penetration", "aim", "rounds", "automatic")
FLYING_LEAD_FIELDS = ("ap", "precision")


class Figures(NamedTuple):
    """A weapon that can be chosen: a saved one, or one that a design carries."""

    name: str
    projectile: str
    pen: float | None
    ap: int | None
    design_id: int | None


def pen_field() -> forms.FloatField:
    low, high = checks.PF
    return forms.FloatField(label="PEN", min_value=low, max_value=high, required=False)


def projectile_choices(tables: Any) -> list[tuple[str, str]]:
    return [(row["key"], f"{row['name']} ({row['bonus']:+})") for row in PROJECTILES.rows(tables)]


class ShotForm(VehicleForm):
    firer = RowField(Vehicle, required=False)
    weapon = NameField(required=False, help_text="Fills in the figures that are left out.")

    projectile = forms.ChoiceField(required=False)
    pen = pen_field()
    penetration = forms.ChoiceField(
        choices=[("", "Goes by PEN"), ("penetrates", "Penetrates"), ("stopped", "Is stopped")],
        required=False,
        label="Or rule that it",
    )
    aim = forms.ChoiceField(required=False, label="Aimed at")
    rounds = Number(1, limits.ROUNDS, required=False, initial=1, label="Rounds that hit")
    automatic = Switch("Automatic fire")

    ap = Number(*checks.AP, required=False, label="AP")
    precision = Number(*PRECISION, required=False, initial=0)

    def prepare(self) -> None:
        if self.campaign.flying_lead:
            self.drop(*LIVING_STEEL_FIELDS)
            return
        self.drop(*FLYING_LEAD_FIELDS)
        design = self.condition.design
        self.offer("projectile", projectile_choices(self.campaign.tables))
        aims = [(s.name, _with_alm(s.name, s.target_size)) for s in design.systems]
        self.offer("aim", [("", _with_alm("The whole vehicle", design.target_size)), *aims])

    @cached_property
    def weapons(self) -> list[Figures]:
        saved = Weapon.objects.filter(campaign=self.campaign)
        weapons = [Figures(w.name, w.projectile, w.pen, w.ap, None) for w in saved]
        if self.campaign.flying_lead:
            fitted = System.objects.filter(
                design__campaign=self.campaign, kind=Kind.WEAPON, removed=False
            )
            rows = fitted.values_list("name", "ap", "design_id")
            weapons += [Figures(name, "", None, ap, design) for name, ap, design in rows]
        return weapons

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        needs = ["ap"] if self.campaign.flying_lead else ["projectile", "pen"]
        for name in needs:
            if data[name] not in (None, "") or (name == "pen" and data["penetration"]):
                continue
            data[name] = self._weapon_figure(name)
            if data[name] is None:
                message = f"Give the {self[name].label}, or a weapon that has one."
                self.add_error(name, forms.ValidationError(message, code="required"))

    def _weapon_figure(self, figure: str) -> Any:
        """From the firer's weapon of that name; else a saved one; else any, if all agree."""
        name, firer = self.cleaned_data["weapon"].casefold(), self.cleaned_data["firer"]
        named = (
            [weapon for weapon in self.weapons if weapon.name.casefold() == name] if name else []
        )
        meant = (
            [weapon for weapon in named if firer and weapon.design_id == firer.design_id]
            or [weapon for weapon in named if weapon.design_id is None]
            or named
        )
        values = {getattr(weapon, figure) for weapon in meant}
        if figure == "projectile":
            values &= self._projectiles.keys()
        return values.pop() if len(values) == 1 else None

    @cached_property
    def _projectiles(self) -> dict[str, Row]:
        return {row["key"]: row for row in PROJECTILES.rows(self.campaign.tables)}

    @property
    def projectile_row(self) -> Row:
        return self._projectiles[self.cleaned_data["projectile"]]

    @property
    def living_steel_shot(self) -> Shot:
        data = self.cleaned_data
        rounds = data["rounds"] or 1
        return Shot(
            bonus=self.projectile_row["bonus"],
            pen=data["pen"] or 0,
            penetrates=data["penetration"] == "penetrates" if data["penetration"] else None,
            aim=self.condition.design.system(data["aim"]),
            rounds=rounds,
            automatic=data["automatic"] or rounds > 1,
        )

    @property
    def at_value(self) -> int:
        return int(self.cleaned_data["ap"] + (self.cleaned_data["precision"] or 0))


def _with_alm(name: str, alm: int | None) -> str:
    return name if alm is None else f"{name} (ALM {alm})"
