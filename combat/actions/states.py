"""Battle states: getting out and back in, Flying Lead's activations, and the GM's own word."""

from collections.abc import Sequence
from typing import Any

from campaign.dice import Dice
from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.models import Campaign
from combat import events
from combat.queries.battles import open_battle
from combat.rules import flying_lead
from vehicles.models import Person, Vehicle
from vehicles.queries.cards import state_words
from vehicles.queries.condition import WORST_QUALITY, Condition
from vehicles.rules.design import Role
from vehicles.rules.status import BattleState, Shock


def in_its_battle(change: Change, vehicle: Vehicle) -> None:
    """File what follows under the vehicle's open battle, if it is in one."""
    change.battle_id = open_battle(vehicle)


def options(campaign: Campaign) -> flying_lead.Options:
    return flying_lead.Options(campaign.armour_rolls, campaign.strict_morale)


def crew_aboard(condition: Condition) -> list[Person]:
    return [person for person in condition.aboard if person.role != Role.PASSENGER]


def get_out(change: Change, people: Sequence[Person]) -> None:
    for person in people:
        person.out_on = change.campaign.date
    change.save_all(people)


def everyone_out(change: Change, condition: Condition) -> None:
    if not condition.aboard:
        raise Refusal(f"Nobody is aboard {condition.vehicle}.")
    in_its_battle(change, condition.vehicle)
    get_out(change, condition.aboard)
    put_in_state(change, condition, condition.state._replace(shock=Shock.NONE))
    change.log(events.ALL_OUT, vehicle=condition.vehicle)


def back_in(change: Change, condition: Condition) -> None:
    if not (people := condition.got_out):
        raise Refusal(f"Nobody has got out of {condition.vehicle}.")
    in_its_battle(change, condition.vehicle)
    climb_in(change, people)
    change.log(events.BACK_IN, vehicle=condition.vehicle)


def climb_in(change: Change, people: Sequence[Person]) -> None:
    for person in people:
        person.out_on = None
    change.save_all(people)


def activate(
    change: Change, condition: Condition, dice: Dice, *, actions: int, moving: bool, repair: str
) -> None:
    if not crew_aboard(condition):
        raise Refusal(f"{condition.vehicle} has no crew aboard.")
    turn = flying_lead.activate(
        condition.state,
        condition.quality,
        options(change.campaign),
        dice,
        actions=actions,
        moving=moving,
        repair=repair,
    )
    in_its_battle(change, condition.vehicle)
    put_in_state(change, condition, turn.state)
    change.touch(condition.vehicle)
    change.log(
        events.ACTIVATED,
        vehicle=condition.vehicle,
        check=check_data(turn.check),
        recovered=turn.recovered,
        runs_on=turn.runs_on,
        stunned=turn.state.shock == Shock.STUNNED,
        repair=repair,
        repaired=turn.repaired,
        still_needed=getattr(turn.state, repair) if repair else 0,
        actions_left=turn.actions_left,
    )


def rule_on_state(
    change: Change, condition: Condition, state: BattleState, quality: int, note: str
) -> None:
    if (state, quality) == (condition.state, condition.quality):
        return
    if quality < (best := condition.design.quality):
        raise Refusal(f"Its design allows {best}+ to {WORST_QUALITY}+.", "quality")
    in_its_battle(change, condition.vehicle)
    put_in_state(change, condition, state)
    states = [*state_words(condition), f"Quality {quality}+"]
    change.log(events.STATE_SET, vehicle=condition.vehicle, states=states, note=note)
    if quality != condition.quality:
        condition.vehicle.quality_drop = quality - best
        change.save(condition.vehicle)


def put_in_state(change: Change, condition: Condition, state: BattleState) -> None:
    if state != condition.state:
        condition.vehicle.set_battle_state(state, change.campaign.date)
        change.save(condition.vehicle)


def check_data(check: flying_lead.Check | None) -> dict[str, Any] | None:
    if check is None:
        return None
    return {
        "rolls": check.rolls,
        "quality": check.quality,
        "needed": check.needed,
        "passed": check.passed,
    }
