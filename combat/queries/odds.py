"""A shot's odds as plain values, for the page and the API. A chance runs from 0 to 1."""

from typing import Literal, TypedDict

from campaign.tables import Source
from combat.actions.living_steel import as_target
from combat.actions.states import crew_aboard, options
from combat.forms.shot import ShotForm
from combat.rules import odds
from repairs.rules.tables import LEVELS
from vehicles.queries.condition import Condition

HORIZON = 20  # rounds

FunctionState = Literal["working", "rigged", "lost"]


class FunctionOdds(TypedDict):
    """A lost function is listed with chance 0; a rigged one with the chance that the rig fails."""

    system: str
    function: str
    state: FunctionState
    chance: float


class SystemOdds(TypedDict):
    """`losses` holds the chances that it loses no more functions, one more, two more..."""

    system: str
    losses: list[float]


class LivingSteelOdds(TypedDict):
    """For all the shot's `rounds` together; but `immobile_within` is for 1 to 20 such rounds."""

    rounds: int
    automatic: bool
    penetration: float
    occupant_hit: float
    already_immobile: bool
    immobile: float
    immobile_within: list[float]
    functions: list[FunctionOdds]
    systems: list[SystemOdds]
    levels: dict[str, float]  # the worst that the shot rolls, or "none"
    stand_in_levels: bool


class FlyingLeadOdds(TypedDict):
    """`effects` divide up the chance of a Bail Test. With no crew, `morale_holds` is null."""

    at_value: int
    lethal: bool
    outcomes: dict[str, float]
    effects: dict[str, float]
    morale_holds: float | None


def shot_odds(form: ShotForm) -> LivingSteelOdds | FlyingLeadOdds:
    """The form must be valid."""
    return flying_lead_odds(form) if form.campaign.flying_lead else living_steel_odds(form)


def flying_lead_odds(form: ShotForm) -> FlyingLeadOdds:
    condition, settings = form.condition, options(form.campaign)
    hits = odds.strikes(form.at_value, condition.design.armour, settings)
    holds = odds.morale_holds(condition.quality, settings)
    return {
        "at_value": form.at_value,
        "lethal": hits[0].lethal,
        "outcomes": {key.value: float(chance) for key, chance in odds.outcomes(hits).items()},
        "effects": {key.value: float(chance) for key, chance in odds.effects(hits).items()},
        "morale_holds": float(holds) if crew_aboard(condition) else None,
    }


def living_steel_odds(form: ShotForm) -> LivingSteelOdds:
    condition, shot, tables = form.condition, form.living_steel_shot, form.campaign.tables
    chances = odds.LivingSteelOdds(shot, as_target(condition), tables, condition.rigged)
    stopped, *within = chances.immobile_within([shot.rounds, *range(1, HORIZON + 1)])
    return {
        "rounds": shot.rounds,
        "automatic": shot.automatic,
        "penetration": float(chances.penetration()),
        "occupant_hit": float(chances.occupant_hit()),
        "already_immobile": chances.already_immobile,
        "immobile": float(stopped),
        "immobile_within": [float(chance) for chance in within],
        "functions": _functions(condition, chances),
        "systems": [
            {"system": system.name, "losses": [float(c) for c in chances.system_losses(system)]}
            for system in condition.design.systems
        ],
        "levels": {str(level or "none"): float(c) for level, c in chances.worst_level().items()},
        "stand_in_levels": LEVELS.source(tables) is Source.STAND_IN,
    }


def _functions(condition: Condition, chances: odds.LivingSteelOdds) -> list[FunctionOdds]:
    states: dict[tuple[str, str], FunctionState] = dict.fromkeys(condition.lost, "lost")
    states.update(dict.fromkeys(condition.rigged, "rigged"))
    return [
        {
            "system": system.name,
            "function": function,
            "state": states.get((system.name, function), "working"),
            "chance": float(chance),
        }
        for system in condition.design.systems
        for function, chance in chances.function_losses(system).items()
    ]
