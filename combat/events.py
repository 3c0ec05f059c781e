"""Hits in words, with the working as a GM would say it. A stored roll is [name, value, typed]."""

from collections.abc import Iterator, Sequence
from typing import Any

from campaign.log.kinds import Data, EventKind, Topic
from campaign.words import count, listed, signed, typed_mark
from combat.rules.flying_lead import Effect, Outcome
from combat.rules.tables import TOTAL_SYSTEM_OUT
from repairs.rules.tables import Level

EFFECTS = {
    Effect.NO_MOVE: "cannot move until the crew spends three Actions on repairs",
    Effect.NO_FIRE: "cannot fire until the crew spends three Actions on repairs",
    Effect.RULE_LOST: "loses a special rule",
    Effect.IMMOBILISED: "is immobilised",
    Effect.CREW_KILLED: "loses one of its crew",
    Effect.WEAPON_LOST: "loses a weapon",
}
NOTHING_TO_LOSE = {
    Effect.RULE_LOST: "It has no special rule to lose.",
    Effect.CREW_KILLED: "No crew is aboard to be killed.",
    Effect.WEAPON_LOST: "It has no weapon to lose.",
}
MARGINS = {
    Outcome.STUNNED: "beaten on an odd die",
    Outcome.PANICKED: "beaten on an even die",
    Outcome.KNOCKED_OUT: "tripled",
    Outcome.BREW_UP: "tripled on a 6",
}


def _rolled(roll: Sequence[Any], digits: int = 1) -> str:
    _, value, typed = roll
    return f"({value:0{digits}}{typed_mark(typed)})"


def loss_words(chance: int) -> str:
    return {0: "Superficial", TOTAL_SYSTEM_OUT: "Total System Out"}.get(chance, f"{chance}/6")


def _round(data: Data) -> str:
    if not data["penetrated"]:
        result = "stopped by the armour"
    elif data["loss_chance"] in (0, TOTAL_SYSTEM_OUT):
        result = loss_words(data["loss_chance"])
    else:
        result = f"{listed(data['functions_lost']) or 'nothing'} lost"
    return f"{data['vehicle']} is hit in the {data['system']} ({data['projectile']}): {result}."


def _round_working(data: Data) -> Iterator[str]:
    system = data["system"]
    yield f"Location {_rolled(data['location'], 2)}: {system}" if data["location"] else "Aimed"
    went = "penetrates" if data["penetrated"] else "stopped"
    if data["pen"] is None:
        yield f"By the GM's word: {went}"
    else:
        yield f"PEN {data['pen']:g} against PF {data['pf']:g}: {went}"
    if data["seat"]:
        # The same words for a seat that is empty and one whose holder is hidden.
        yield f"Seat: d{data['seats']} {_rolled(data['seat'])}"
    if not data["penetrated"]:
        return
    yield (
        f"3d6 {_rolled(data['damage'])} {signed(data['damage_number'])} {system} "
        f"{signed(data['bonus'])} {data['projectile']} = {data['damage_sum']}: "
        f"{loss_words(data['loss_chance'])}"
    )
    if data["function_rolls"]:
        yield "; ".join(
            f"{name} {_rolled(roll)} {'lost' if name in data['functions_lost'] else 'holds'}"
            for name, roll in data["function_rolls"]
        )
    if data["repair"]:
        mark = " (stand-in bands)" if data["stand_in"] else ""
        yield (
            f"Table 9E{mark}: d6 {_rolled(data['repair'])} {signed(data['damage_sum'])} "
            f"= {data['repair'][1] + data['damage_sum']}: {Level(data['damage_level']).label}"
        )


def _strike(data: Data) -> str:
    outcome, more = Outcome(data["outcome"]), ""
    if data["nothing_to_lose"]:
        more = f" {NOTHING_TO_LOSE[data['effect']]}"
    elif data["effect"]:
        more = f" It {EFFECTS[data['effect']]}."
    elif outcome in (Outcome.STUNNED, Outcome.PANICKED) and not data["crewed"]:
        more = " With no crew aboard, nothing comes of it."
    elif data["stays_panicked"]:
        more = " Its crew stay Panicked."
    return f"{data['vehicle']} is hit: {outcome.label}.{more}"


def _margin(data: Data, armour: int) -> str:
    """Which row of the table the total fell in."""
    if data["outcome"] == Outcome.NONE:
        return "not beaten"
    if data["outcome"] == Outcome.BAIL_TEST:
        return "doubled" if data["total"] >= 2 * armour else "beaten"
    return MARGINS[data["outcome"]]


def _strike_working(data: Data) -> Iterator[str]:
    armour, against = data["armour"], f"armour {data['armour']}"
    if data["armour_roll"]:
        armour += data["armour_roll"][1]
        against += f" + d6 {_rolled(data['armour_roll'])} = {armour}"
    yield (
        f"d6 {_rolled(data['damage'])} {signed(data['ap'])} AP {signed(data['precision'])} "
        f"precision = {data['total']} against {against}: {_margin(data, armour)}"
        f"{', Lethal' if data['lethal'] else ''}"
    )
    if data["check"]:
        yield _check(data["check"])
    if data["pick"]:
        yield f"Picked at random: d{data['among']} {_rolled(data['pick'])}"


def _check(check: Data) -> str:
    dice = " ".join(_rolled(roll) for roll in check["rolls"])
    result = "passed" if check["passed"] else "failed"
    return f"Morale Check {dice} at {check['quality']}+, {check['needed']} needed: {result}"


def _activated(data: Data) -> str:
    if data["check"] and not data["check"]["passed"]:
        return f"{data['vehicle']} is still Panicked, and halts."
    if data["runs_on"]:
        return f"{data['vehicle']} is Stunned: it goes straight on for its full move, or stops."
    if data["stunned"]:
        return f"{data['vehicle']} is Stunned, with no Action to recover."
    steps = ["calms to Stunned"] if data["check"] else []
    if data["recovered"]:
        steps.append("recovers" if data["check"] else "recovers from Stunned")
    if data["repaired"]:
        can = "move" if data["repair"] == "stalled" else "fire"
        left = f"{data['still_needed']} to go" if data["still_needed"] else f"it can {can} again"
        steps.append(f"spends {count(data['repaired'], 'Action')} on repairs ({left})")
    steps.append(f"has {count(data['actions_left'], 'Action')} left")
    return f"{data['vehicle']} {listed(steps)}."


def _fired(data: Data) -> str:
    by = f" by {data['other_vehicle']}" if "other_vehicle" in data else ""
    return f"Fired{by}{' with ' + data['weapon'] if data['weapon'] else ''}."


# A rule event holds no name but its vehicle's, so that hiding a person never hides a hit.
ROUND = EventKind("round", Topic.COMBAT, _round, lambda data: list(_round_working(data)))
STRIKE = EventKind("strike", Topic.COMBAT, _strike, lambda data: list(_strike_working(data)))
FIRED = EventKind("fired", Topic.COMBAT, _fired, gm_only=True)
ACTIVATED = EventKind(
    "activated", Topic.COMBAT, _activated, lambda d: [_check(d["check"])] if d["check"] else []
)
STATE_SET = EventKind(
    "state_set", Topic.COMBAT, lambda d: f"By the GM's word, {d['vehicle']}: {listed(d['states'])}."
)
BAILED_OUT = EventKind(
    "bailed_out", Topic.COMBAT, "The crew of {vehicle} bail out, and it halts.", tone="warn"
)
GOT_OFF = EventKind("got_off", Topic.COMBAT, "Passengers get off {vehicle}.")
CLIMBED_OUT = EventKind("climbed_out", Topic.COMBAT, "The crew of {vehicle} stand beside it.")
ALL_OUT = EventKind("all_out", Topic.COMBAT, "Everyone gets out of {vehicle}.")
BACK_IN = EventKind("back_in", Topic.COMBAT, "Everyone gets back into {vehicle}.")
NOBODY = EventKind("nobody", Topic.COMBAT, "{vehicle}: {question} Nobody.", gm_only=True)
OCCUPANT_HIT = EventKind("occupant_hit", Topic.CASUALTIES, "{person} {detail}", tone="warn")
UNHURT = EventKind("unhurt", Topic.CASUALTIES, "{person} is unhurt.")
ALREADY_DEAD = EventKind("already_dead", Topic.CASUALTIES, "{person} was already dead.")
PUT_RIGHT = EventKind("put_right", Topic.COMBAT, "A hit on {vehicle} is put right, from today.")

BATTLE_STARTED = EventKind("battle_started", Topic.COMBAT, "{battle} begins.")
JOINED = EventKind("joined_battle", Topic.COMBAT, "{vehicle} joins the battle.")
BATTLE_ENDED = EventKind("battle_ended", Topic.COMBAT, "{battle} is over.")
WEAPON_SAVED = EventKind("weapon_saved", Topic.CAMPAIGN, "Weapon saved: {name}.", gm_only=True)
WEAPON_REMOVED = EventKind(
    "weapon_removed", Topic.CAMPAIGN, "Weapon removed: {name}.", gm_only=True
)
TABLE_SET = EventKind("table_set", Topic.CAMPAIGN, "New figures for “{table}”.", gm_only=True)
TABLE_RESET = EventKind("table_reset", Topic.CAMPAIGN, "“{table}” is reset.", gm_only=True)
