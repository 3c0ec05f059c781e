"""Recording a Flying Lead hit."""

from typing import Any

from campaign.dice import Dice
from campaign.log.change import Change
from combat import events
from combat.actions.questions import OUTSIDE, ask, ask_harm, kill_outright, remember_seats, withdraw
from combat.actions.states import check_data, crew_aboard, get_out, options, put_in_state
from combat.models import Question
from combat.rules.flying_lead import Effect, Hit, Outcome, Target, candidates, resolve, state_after
from combat.rules.tables import lasting_level
from repairs.actions.damage import break_rigs, record_loss
from repairs.actions.roster import set_fate
from vehicles.actions.seats import set_quality_drop
from vehicles.models import Fate, Person
from vehicles.queries.condition import Condition
from vehicles.rules.design import Kind, Role, SystemSpec
from vehicles.rules.status import Shock

_LOSES = {
    Effect.RULE_LOST: Kind.RULE,
    Effect.IMMOBILISED: Kind.MOBILITY,
    Effect.WEAPON_LOST: Kind.WEAPON,
}
_ENDS_THE_RIDE = (Outcome.BAIL_TEST, Outcome.KNOCKED_OUT, Outcome.BREW_UP)


def record_hit(
    change: Change, condition: Condition, ap: int, precision: int, dice: Dice, verdict: str = ""
) -> dict[str, Any]:
    crew = crew_aboard(condition)
    target = Target(
        condition.design.armour,
        condition.quality,
        crew=[person.name for person in crew],
        weapons=[system.name for system in _working(condition, Kind.WEAPON)],
        rules=[system.name for system in _working(condition, Kind.RULE)],
    )
    hit = resolve(ap + precision, target, options(change.campaign), dice)
    result = {
        "total": hit.total,
        "lethal": hit.lethal,
        "outcome": hit.outcome,
        "effect": hit.effect,
    }
    state = state_after(hit, condition.state, crew=len(crew))
    change.log(
        events.STRIKE,
        vehicle=condition.vehicle,
        ap=ap,
        precision=precision,
        armour=target.armour,
        damage=hit.damage,
        armour_roll=hit.armour_roll,
        check=check_data(hit.check),
        crewed=bool(crew),
        stays_panicked=hit.outcome is Outcome.STUNNED and state.shock == Shock.PANICKED,
        pick=hit.pick,
        among=len(candidates(hit, target) or ()),
        nothing_to_lose=candidates(hit, target) is not None and hit.picked is None,
        **result,
    )
    put_in_state(change, condition, state)
    if hit.outcome in _ENDS_THE_RIDE and _passengers(condition):
        withdraw(change, Question.Kind.GET_OFF, vehicle=condition.vehicle)
    match hit.outcome:
        case Outcome.BAIL_TEST:
            _bail_test(change, condition, hit, verdict)
        case Outcome.KNOCKED_OUT:
            _knock_out(change, condition, hit, verdict)
        case Outcome.BREW_UP:
            _brew_up(change, condition)
    return result | {"morale_passed": hit.check and hit.check.passed}


def _bail_test(change: Change, condition: Condition, hit: Hit, verdict: str) -> None:
    vehicle, crew = condition.vehicle, crew_aboard(condition)
    if hit.effect is Effect.CREW_KILLED and hit.picked is not None:
        kill_outright(change, condition, [crew.pop(hit.picked)])
        set_quality_drop(change, condition, vehicle.quality_drop + 1)
    elif hit.effect in _LOSES and (working := _working(condition, _LOSES[hit.effect])):
        _lose(change, condition, working[hit.picked or 0], verdict)
    if crew and hit.check and not hit.check.passed:
        get_out(change, crew)
        change.log(events.BAILED_OUT, vehicle=vehicle)
    if _passengers(condition):
        ask(change, vehicle, Question.Kind.GET_OFF, "")


def _knock_out(change: Change, condition: Condition, hit: Hit, verdict: str) -> None:
    vehicle, crew, passengers = condition.vehicle, crew_aboard(condition), _passengers(condition)
    for hull in _working(condition, Kind.HULL):
        _lose(change, condition, hull, verdict)
    get_out(change, crew + passengers)
    if hit.check and hit.check.passed:
        change.log(events.CLIMBED_OUT, vehicle=vehicle)
    else:
        ask_harm(change, vehicle, crew, f"fails to get clear of {vehicle}.")
    if passengers:
        change.log(events.GOT_OFF, vehicle=vehicle)


def _brew_up(change: Change, condition: Condition) -> None:
    vehicle = condition.vehicle
    outside = [person for person in condition.people if not person.is_aboard(condition.today)]
    remember_seats(change, vehicle, outside, OUTSIDE)
    kill_outright(change, condition, crew_aboard(condition))
    ask_harm(change, vehicle, _passengers(condition), f"takes a C5 hit as {vehicle} Brews Up.")
    ask(change, vehicle, Question.Kind.NEARBY, f"takes a C2 hit as {vehicle} Brews Up.")
    set_fate(change, condition, Fate.GONE)


def _lose(change: Change, condition: Condition, system: SystemSpec, verdict: str) -> None:
    if condition.losses_of(system):
        break_rigs(change, condition, system)
    else:
        level = lasting_level(change.campaign.tables, system.kind)
        record_loss(change, condition, system, [system.functions[0].name], level, note=verdict)


def _working(condition: Condition, kind: Kind) -> list[SystemSpec]:
    out = {system for system, _ in condition.lost - condition.rigged}
    return [system for system in condition.design.of_kind(kind) if system.name not in out]


def _passengers(condition: Condition) -> list[Person]:
    return [person for person in condition.aboard if person.role == Role.PASSENGER]
