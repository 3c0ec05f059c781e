from functools import cached_property
from typing import Any

from django import forms

from campaign import limits
from campaign.dice import Die
from campaign.errors import Refusal
from campaign.forms.base import ActionForm
from campaign.forms.fields import NameField, Number, ReasonField
from campaign.log.change import Change
from campaign.models import Campaign, Entry
from combat import events
from combat.actions import flying_lead, living_steel, states
from combat.actions.put_right import put_right
from combat.actions.weapons import remove_weapon, save_weapon
from combat.forms.dice import DiceForm
from combat.forms.shot import ShotForm, pen_field, projectile_choices
from combat.models import Combatant, Weapon
from combat.queries.battles import open_battle
from combat.rules import flying_lead as flying_lead_rules
from combat.rules import living_steel as living_steel_rules
from vehicles.forms.base import VehicleForm
from vehicles.models import Fate, Vehicle
from vehicles.rules import checks

_LIVING_STEEL_DICE = [
    living_steel_rules.LOCATION,
    Die("seat", "Seat", sides=limits.SEATS),
    living_steel_rules.DAMAGE,
    living_steel_rules.FUNCTION,
    living_steel_rules.REPAIR,
]
_FLYING_LEAD_DICE = [
    flying_lead_rules.DAMAGE,
    flying_lead_rules.ARMOUR,
    flying_lead_rules.MORALE,
    Die("pick", "Pick", sides=limits.CREW),
]
_KEPT = ("weapon", "projectile", "pen", "penetration", "ap")
FIRERS_OFFERED = 200


class RecordHit(ShotForm, DiceForm):
    """Resolve a hit on this vehicle by the campaign's rules, and record all that follows."""

    title = "Hit on {target}"
    page = "combat/hit.html"

    save_as = NameField(required=False, label="Save these figures as a weapon")
    note = ReasonField("What a loss would mean. You can also say so afterwards.")

    def prepare(self) -> None:
        super().prepare()
        if not self.is_bound:
            # The weapon is likely the same. A firer, aim or burst left in would be easy to miss.
            shot = last_shot(self)
            kept = {name: shot[name] for name in _KEPT if shot.get(name) is not None}
            self.initial = (
                kept | ({"pen": f"{kept['pen']:g}"} if "pen" in kept else {}) | self.initial
            )

    @property
    def possible_dice(self) -> list[Die]:
        return _FLYING_LEAD_DICE if self.campaign.flying_lead else _LIVING_STEEL_DICE

    @cached_property
    def firers(self) -> list[tuple[int, str, int]]:
        """Its foes in its battle; out of one, any vehicle."""
        others = Vehicle.listed_for(self.member).exclude(pk=self.target.pk).filter(fate="")
        if battle := open_battle(self.target):
            others = others.filter(pk__in=Combatant.objects.filter(battle=battle).values("vehicle"))
        return list(others.order_by("name").values_list("id", "name", "design")[:FIRERS_OFFERED])

    def perform(self, change: Change) -> dict[str, Any]:
        data, vehicle, dice = self.cleaned_data, self.target, self.take_dice()
        if vehicle.fate == Fate.GONE:
            raise Refusal(f"{vehicle} is gone. Put it back in service to hit it.")
        if data["save_as"] and "pen" in data and data["pen"] is None:
            raise Refusal("Give the PEN too, to save this as a weapon.", "save_as")
        states.in_its_battle(change, vehicle)
        change.touch(vehicle)
        if self.campaign.flying_lead:
            shot = (data["ap"], data["precision"] or 0)
            result = flying_lead.record_hit(change, self.condition, *shot, dice, data["note"])
        else:
            fired = (self.living_steel_shot, self.projectile_row)
            result = living_steel.record_hit(change, self.condition, *fired, dice, data["note"])
        self._remember(change)
        return result

    def _remember(self, change: Change) -> None:
        data = self.cleaned_data
        weapon, firer = data["save_as"] or data["weapon"], data["firer"]
        if firer or weapon:
            by = {"other_vehicle": firer} if firer else {}
            change.log(events.FIRED, vehicle=self.target, weapon=weapon, **by)
        if data["save_as"]:
            figures = {name: data[name] for name in ("projectile", "pen", "ap") if name in data}
            save_weapon(change, weapon, **figures)
        shot = {name: data[name] for name in ShotForm.base_fields if name in data}
        change.campaign.last_shot = shot | {"firer": firer and firer.pk, "weapon": weapon}


def last_shot(form: VehicleForm) -> dict[str, Any]:
    """The campaign's last shot, less what makes no sense against this form's vehicle."""
    shot = dict(form.campaign.last_shot or {})
    if shot.get("aim"):
        system = form.condition.design.system(shot["aim"])
        shot["aim"] = system.name if system else ""
    if firer := shot.get("firer"):
        others = Vehicle.listed_for(form.member).exclude(pk=form.target.pk)
        shot["firer"] = firer if others.filter(pk=firer).exists() else None
    return shot


class RepeatShot(VehicleForm):
    """Hit this vehicle with the campaign's last shot, on the site's dice."""

    title = "The same shot again, at {target}"
    submit = "Roll"
    shows_working = True

    def perform(self, change: Change) -> dict[str, Any]:
        hit = RecordHit(self.member, self.target, last_shot(self))
        if not hit.is_valid():
            raise Refusal("There is no shot to repeat. Use Hit, and give its figures.")
        return hit.perform(change)


class PutRight(ActionForm[Entry]):
    """Clear a hit's losses, restore its casualties and refund its parts. The date stays."""

    model = Entry
    title = "Put it right from today"
    explanation = "The hit's losses are cleared, its casualties restored and its parts refunded."
    submit = "Put it right"
    shows_working = True

    note = ReasonField()

    def perform(self, change: Change) -> None:
        put_right(change, self.target, self.cleaned_data["note"])


class SaveWeapon(ActionForm[Campaign]):
    """Save a weapon's figures. A name in use corrects that weapon."""

    title = "Save a weapon"

    name = NameField()
    projectile = forms.ChoiceField(required=False)
    pen = pen_field()
    ap = Number(*checks.AP, required=False, label="AP")

    def prepare(self) -> None:
        self.offer("projectile", projectile_choices(self.campaign.tables))
        self.drop(*(["projectile", "pen"] if self.campaign.flying_lead else ["ap"]))
        for field in self.fields.values():
            field.required = True

    def perform(self, change: Change) -> Weapon:
        return save_weapon(change, **self.cleaned_data)


class RemoveWeapon(ActionForm[Weapon]):
    """Remove a saved weapon. Hits made with it read as before."""

    model = Weapon
    title = "Remove {target}?"
    submit = "Remove"

    def perform(self, change: Change) -> None:
        remove_weapon(change, self.target)
