from django import forms
from django.db.models import F, Q

from campaign import limits
from campaign.dice import Die
from campaign.errors import Refusal
from campaign.forms.base import ActionForm
from campaign.forms.fields import Number, ReasonField, RowsField, Switch
from campaign.log.change import Change
from combat.actions import questions, states
from combat.actions.questions import Harm
from combat.forms.dice import DiceForm
from combat.models import Combatant, Question
from combat.rules.flying_lead import MORALE, REPAIR_ACTIONS
from vehicles.forms.base import VehicleForm
from vehicles.models import Person, Vehicle
from vehicles.rules import checks
from vehicles.rules.design import Role
from vehicles.rules.status import BattleState, Shock


class EveryoneOut(VehicleForm):
    """Everyone aboard gets out, until they get back in, the battle ends or the date moves."""

    title = "Everyone out of {target}"
    submit = "Everyone out"

    def perform(self, change: Change) -> None:
        states.everyone_out(change, self.condition)


class BackIn(VehicleForm):
    """Those who got out or bailed out get back in."""

    title = "Back into {target}"
    submit = "Back in"

    def perform(self, change: Change) -> None:
        states.back_in(change, self.condition)


class Activate(DiceForm):
    """A Flying Lead crew's turn: a Morale Check if Panicked, recovery if Stunned, then repairs."""

    title = "Activate {target}"
    page = "combat/activate.html"

    actions = Number(0, 3, initial=2, label="Actions rolled")
    repair = forms.ChoiceField(
        choices=[("", "Nothing"), ("stalled", "Moving again"), ("jammed", "Firing again")],
        required=False,
        label="Spend Actions repairing",
    )
    moving = Switch("The vehicle is moving")

    @property
    def possible_dice(self) -> list[Die]:
        return [MORALE]

    def prepare(self) -> None:
        state = self.condition.state
        if not self.is_bound:
            self.initial["repair"] = (
                "stalled" if state.stalled else "jammed" if state.jammed else ""
            )

    def perform(self, change: Change) -> None:
        if not self.campaign.flying_lead:
            raise Refusal("Activation is a rule of Flying Lead.")
        turn = {name: self.cleaned_data[name] for name in ("actions", "moving", "repair")}
        states.activate(change, self.condition, self.take_dice(), **turn)


class SetState(VehicleForm):
    """Set a Flying Lead vehicle's battle states and Quality by hand."""

    title = "The state of {target}"

    shock = forms.ChoiceField(
        choices=[(shock.value, shock.capitalize() or "Steady") for shock in Shock],
        required=False,
        label="Crew",
    )
    stalled = Number(0, REPAIR_ACTIONS, required=False, label="Actions needed before it can move")
    jammed = Number(0, REPAIR_ACTIONS, required=False, label="Actions needed before it can fire")
    burning = Switch()
    quality = Number(*checks.QUALITY, required=False)
    note = ReasonField()

    def prepare(self) -> None:
        self.initial |= self.condition.state._asdict() | {"quality": self.condition.quality}

    def perform(self, change: Change) -> None:
        data, condition = self.cleaned_data, self.condition
        if not self.campaign.flying_lead:
            raise Refusal("These states are Flying Lead's.")
        state = BattleState(
            data["shock"], data["stalled"] or 0, data["jammed"] or 0, data["burning"]
        )
        quality = data["quality"] or condition.quality
        states.rule_on_state(change, condition, state, quality, data["note"])


class Answer(ActionForm[Question]):
    """Answer an open question: with an `outcome` for one person, or with the `people` it means."""

    model = Question
    title = "{target}"
    submit = "Record"

    outcome = forms.ChoiceField(
        choices=[
            (Harm.UNHURT, "Missed or unhurt"),
            (Harm.WOUNDED, "Wounded"),
            (Harm.KILLED, "Killed"),
        ],
        required=False,
        widget=forms.RadioSelect,
    )
    days = Number(1, limits.DAYS, required=False, label="Days, if wounded")
    people = RowsField(Person, {"dead": False}, label="Tick each one")

    def prepare(self) -> None:
        question, today = self.target, self.campaign.date
        if question.kind == Question.Kind.HARM:
            self.drop("people")
            self.fields["outcome"].required = True
            self.fields["days"].widget.attrs["autofocus"] = "outcome" in self.initial
            return
        self.drop("outcome", "days")
        on_foot = Q(aboard=False) | Q(out_on=today)
        if question.kind == Question.Kind.NEARBY:
            of_this_hit = Question.objects.filter(vehicle=question.vehicle, source=question.source)
            inside = of_this_hit.filter(kind=Question.Kind.HARM).exclude(answer=questions.OUTSIDE)
            if question.battle_id:
                fighting = Combatant.objects.filter(battle=question.battle_id)
                on_foot &= Q(vehicle__in=fighting.values("vehicle"))
            self.narrow("people", on_foot | Q(vehicle=None), ~Q(pk__in=inside.values("person")))
            self.order("people", F("vehicle__name").asc(nulls_last=True), "number")
            names = dict(Vehicle.names_for(self.member))
            self.label_rows(
                "people", lambda p: ", ".join(filter(None, [p.name, names.get(p.vehicle_id)]))
            )
            self.explanation = "Each takes a C2 hit. Figures not on the roster are the table's."
        elif question.kind == Question.Kind.ARC:
            self.narrow("people", vehicle=question.vehicle_id, aboard=True)
            area = question.system
            # If the design has changed since the hit, the area's people may be in any seat.
            if area and not area.removed and area.design_id == question.vehicle.design_id:
                self.narrow("people", system=area)
        else:
            self.narrow("people", ~on_foot, vehicle=question.vehicle_id, role=Role.PASSENGER)

    def perform(self, change: Change) -> None:
        data = self.cleaned_data
        if "people" in data:
            questions.answer_who(change, self.target, list(data["people"].order_by("number")))
        elif data["outcome"] == Harm.WOUNDED and not data["days"]:
            raise Refusal("Say for how many days.", "days")
        else:
            questions.answer_harm(change, self.target, Harm(data["outcome"]), data["days"] or 0)
