"""An action that rolls dice: the site's, all typed at once, or asked for one at a time."""

import json
import re
from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms

from campaign import limits
from campaign.dice import Dice, Die, RollNeeded
from campaign.errors import Refusal
from campaign.forms.fields import Switch
from vehicles.forms.base import VehicleForm

MOST_ROLLS = limits.ROUNDS * (limits.FUNCTIONS + 4)

_NUMBERS = re.compile(r"[0-9]{1,8}([ ,+]+[0-9]{1,8}){0,11}")
ROLLS = ("location", "seat", "damage", "functions", "repair", "armour", "morale", "pick")
_THROWN_TOGETHER = ("morale", "functions")

Given = list[tuple[str, int | None, bool]]


class DiceForm(VehicleForm):
    """Each step of asking runs the rules again from the rolls so far, and records nothing."""

    shows_working = True
    site_only: ClassVar[tuple[str, ...]] = ("ask", "rolled", "asked_for", "roll")

    dice = forms.JSONField(
        required=False,
        widget=forms.HiddenInput,
        help_text="Rolls made at the table, by name. The site rolls what is missing.",
    )
    ask = Switch(widget=forms.HiddenInput)
    rolled = forms.JSONField(required=False, widget=forms.HiddenInput)
    asked_for = forms.CharField(required=False, widget=forms.HiddenInput)
    roll = forms.CharField(required=False)

    needed: RollNeeded | None = None

    @property
    def possible_dice(self) -> list[Die]:
        raise NotImplementedError

    def clean_dice(self) -> Given:
        dice, known = self.cleaned_data["dice"] or {}, {die.name: die for die in self.possible_dice}
        if not isinstance(dice, Mapping):
            raise forms.ValidationError("Give the dice by name.")
        given: Given = []
        for name, rolls in dice.items():
            if name in ROLLS and name not in known:
                continue  # one that this hit cannot need
            if name not in known:
                raise forms.ValidationError(f"{name}: the rolls are {', '.join(known)}.")
            for value in rolls if isinstance(rolls, list) else [rolls]:
                if value is not None and type(value) is not int:
                    raise forms.ValidationError(f"{name}: a roll is a whole number.")
                if value is not None and (fault := known[name].fault(value)):
                    raise forms.ValidationError(f"{name}: {fault}")
                given.append((name, value, True))
        if len(given) > MOST_ROLLS:
            raise forms.ValidationError(f"No hit needs more than {MOST_ROLLS:,} rolls.")
        return given

    def clean_rolled(self) -> Given:
        try:
            return [
                (str(n), int(v), bool(typed)) for n, v, typed in self.cleaned_data["rolled"] or ()
            ]
        except (TypeError, ValueError, OverflowError):
            raise forms.ValidationError("The rolls so far were garbled. Start again.") from None

    def take_dice(self) -> Dice:
        data = self.cleaned_data
        given = data["dice"] + data["rolled"]
        if data["asked_for"] and not self._garbled:
            values: list[int | None] = [*self._typed()] or [None]
            given += [(data["asked_for"], value, True) for value in values]
        return Dice(given, ask=data["ask"] or self._garbled)

    def _typed(self) -> list[int]:
        """ "6 6 1" is the three dice of a 3d6, or else this roll and the next two like it."""
        values = [int(word) for word in re.findall(r"\d+", self.cleaned_data["roll"])]
        for die in self.possible_dice:
            as_faces = len(values) == die.count and all(1 <= v <= die.sides for v in values)
            if die.name == self.cleaned_data["asked_for"] and die.count > 1 and as_faces:
                return [sum(values)]
        return values

    @property
    def _garbled(self) -> bool:
        typed, name = self.cleaned_data["roll"], self.cleaned_data["asked_for"]
        if not _NUMBERS.fullmatch(typed):
            return bool(typed)
        return len(self._typed()) > 1 and name not in _THROWN_TOGETHER

    def refuse(self, refusal: Refusal) -> None:
        if not (isinstance(refusal, RollNeeded) and self.is_valid()):
            super().refuse(refusal)
        elif self.cleaned_data["ask"] or self.cleaned_data["asked_for"]:
            self.needed = refusal
            if fault := refusal.fault or (self._garbled and "Type the roll as a whole number."):
                self.add_error("roll", fault)
        else:
            self.add_error("dice", f"{refusal.die.name}: {refusal.message}")

    @property
    def carried(self) -> dict[str, Any]:
        """What the next step must send back."""
        assert self.needed is not None
        own = {*DiceForm.base_fields}
        kept = {name: self.data[name] for name in self.fields.keys() - own if name in self.data}
        rolled = json.dumps([roll for _, roll in self.needed.so_far])
        return kept | {"rolled": rolled, "asked_for": self.needed.die.name}
