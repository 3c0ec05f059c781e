"""The odds beside the hit dialog, drawn again whenever a figure changes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.models import Member
from campaign.views.access import campaign_page, show
from campaign.words import listed, percent
from combat.forms.shot import ShotForm
from combat.queries.odds import FunctionOdds, flying_lead_odds, living_steel_odds
from combat.rules.flying_lead import Effect, Outcome
from repairs.rules.tables import Level

OUTCOME_TONES = {Outcome.NONE: "plain", Outcome.KNOCKED_OUT: "bad", Outcome.BREW_UP: "bad"}
EFFECTS = {
    Effect.NO_MOVE: "Cannot move",
    Effect.NO_FIRE: "Cannot fire",
    Effect.RULE_LOST: "Special rule lost",
    Effect.IMMOBILISED: "Immobilised",
    Effect.CREW_KILLED: "Crew member killed",
    Effect.WEAPON_LOST: "Weapon lost",
}
COLUMN_STEP, CHART_HEIGHT = 16, 56  # in the chart's own units


class Bar(NamedTuple):
    label: str
    chance: float
    tone: str = "warn"
    detail: str = ""


class Column(NamedTuple):
    rounds: int
    chance: float

    @property
    def x(self) -> int:
        return (self.rounds - 1) * COLUMN_STEP

    @property
    def height(self) -> str:
        return f"{self.chance * CHART_HEIGHT:.1f}"


@require_safe
@campaign_page()
def odds(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    form = ShotForm(member, ShotForm.find(member, pk), request.GET)
    context: dict[str, Any]
    if not form.is_valid():
        context = {"wanting": _wanting(form)}
    elif member.campaign.flying_lead:
        context = _flying_lead(form)
    else:
        context = _living_steel(form)
    return show(request, member, "combat/odds.html", context)


def _wanting(form: ShotForm) -> str:
    faulty = [field for field in form if field.errors]
    if wrong := [field for field in faulty if not form.has_error(field.name, "required")]:
        return " ".join(f"{field.label}: {field.errors[0]}" for field in wrong)
    return f"Give the {listed(str(field.label) for field in faulty)} to see the odds."


def _flying_lead(form: ShotForm) -> dict[str, Any]:
    odds = flying_lead_odds(form)
    effects = [Bar(EFFECTS[Effect(key)], chance) for key, chance in odds["effects"].items()]
    return {
        "odds": odds,
        "condition": form.condition,
        "bars": [
            Bar(outcome.label, odds["outcomes"][outcome], OUTCOME_TONES.get(outcome, "warn"))
            for outcome in Outcome
        ],
        "effects": [bar for bar in effects if bar.chance],
    }


def _living_steel(form: ShotForm) -> dict[str, Any]:
    odds = living_steel_odds(form)
    occupants = "Occupants exposed" if odds["automatic"] else "Occupant hit"
    columns = [Column(*pair) for pair in enumerate(odds["immobile_within"], 1)]
    return {
        "odds": odds,
        "bars": [
            Bar("Penetrates", odds["penetration"], "work"),
            Bar(occupants, odds["occupant_hit"]),
            *([] if odds["already_immobile"] else [Bar("Immobile", odds["immobile"], "bad")]),
        ],
        "functions": list(_at_risk(odds["functions"])),
        "levels": [Bar(level.label, odds["levels"][level]) for level in Level],
        "columns": columns,
        "outlook": _outlook(columns),
    }


def _at_risk(functions: Sequence[FunctionOdds]) -> Iterator[Bar]:
    """A system's working functions all run the same risk, so they share a bar."""
    alike = defaultdict(list)
    for odds in functions:
        if odds["chance"]:
            alike[odds["system"], odds["state"], odds["chance"]].append(odds["function"])
    for (system, state, chance), names in alike.items():
        rig = "The jury-rig on " if state == "rigged" else ""
        yield Bar(system, chance, detail=rig + ", ".join(names))


def _outlook(columns: Sequence[Column]) -> str:
    last = columns[-1]
    even = next((column for column in columns if column.chance >= 0.5), last)
    shown = dict.fromkeys([even, last])
    return ", ".join(f"{percent(column.chance)} by round {column.rounds}" for column in shown)
