"""Recording a Living Steel hit."""

from collections import Counter
from typing import Any

from campaign.dice import Dice
from campaign.log.change import Change
from campaign.tables import Row, Source
from combat import events
from combat.actions.questions import ask, ask_harm
from combat.models import Question
from combat.rules.living_steel import Round, Shot, Target, resolve
from repairs.actions.damage import break_rigs, record_loss
from repairs.rules.tables import LEVELS
from vehicles.queries.condition import Condition


def as_target(condition: Condition) -> Target:
    aboard = Counter(condition.system(person.system_id).name for person in condition.aboard)
    return Target(condition.design, condition.lost, aboard)


def record_hit(
    change: Change, condition: Condition, shot: Shot, projectile: Row, dice: Dice, verdict: str = ""
) -> dict[str, Any]:
    """Returns the result: of the first round, and under `rounds` of each."""
    tables, vehicle = change.campaign.tables, condition.vehicle
    rounds = list(resolve(shot, as_target(condition), tables, dice))
    figures = {
        "projectile": projectile["name"],
        "bonus": shot.bonus,
        "pen": shot.pen if shot.penetrates is None else None,
        "stand_in": LEVELS.source(tables) is Source.STAND_IN,
    }
    arcs_asked = set()
    for hit in rounds:
        change.log(events.ROUND, vehicle=vehicle, **figures, **_working(hit), **_result(hit))
        if not hit.penetrated:
            continue
        system = hit.system
        break_rigs(change, condition, system)
        if hit.level:
            record_loss(change, condition, system, hit.functions_lost, hit.level, note=verdict)
        there = [person for person in condition.aboard if person.system_id == system.id]
        if hit.occupant:
            detail = f"is hit in {vehicle}, as a target behind cover: {_cover(shot, hit)}."
            ask_harm(change, vehicle, [there[hit.occupant - 1]], detail)
        elif shot.automatic and there and system.id not in arcs_asked:
            arcs_asked.add(system.id)
            detail = f"is open to attack in {vehicle}, behind cover: {_cover(shot, hit)}."
            ask(change, vehicle, Question.Kind.ARC, detail, system.id)
    return _result(rounds[0]) | {"rounds": [_result(hit) for hit in rounds]}


def _cover(shot: Shot, hit: Round) -> str:
    pen = f"PEN {shot.pen:g}, " if shot.penetrates is None else ""
    return f"{pen}PF {hit.system.pf:g}"


def _result(hit: Round) -> dict[str, Any]:
    return {
        "system": hit.system.name,
        "penetrated": hit.penetrated,
        "damage_sum": hit.damage_sum,
        "loss_chance": hit.loss_chance,
        "functions_lost": hit.functions_lost,
        "damage_level": hit.level,
    }


def _working(hit: Round) -> dict[str, Any]:
    return {
        "location": hit.location,
        "pf": hit.system.pf,
        "seats": hit.system.seats,
        "seat": hit.seat,
        "damage": hit.damage,
        "damage_number": hit.system.damage_number,
        "function_rolls": list(hit.function_rolls.items()),  # PostgreSQL reorders a JSON object
        "repair": hit.repair,
    }
