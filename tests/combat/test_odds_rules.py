"""The odds, against every way that the real rules can fall and against icepool."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest

from campaign.dice import Dice, RollNeeded
from combat.rules import flying_lead, living_steel, odds
from combat.rules.flying_lead import Effect, Options, Outcome
from combat.rules.living_steel import Shot, Target
from repairs.rules.tables import Level
from tests.game import DESIGNS
from vehicles.rules.design import DesignSpec, Function, SystemSpec, from_json
from vehicles.rules.status import immobile

TRUCK = from_json("living_steel", DESIGNS["living_steel"])
CAB = SystemSpec("Cab", (Function("Radio"), Function("Wheel", needed_to="move")), high=29, seats=3)
ENGINE = SystemSpec(
    "Engine",
    (Function("Pump", critical=True), Function("Shaft", needed_to="move")),
    low=30,
    high=89,
)._replace(pf=4, damage_number=3)
PLATE = SystemSpec("Plate", (Function("Paint"),), low=90, high=99, pf=50)
CART = DesignSpec("Cart", "living_steel", (CAB, ENGINE, PLATE))
OWN_TABLES = {
    "losses": [
        {"low": None, "high": 8, "chance": 0},
        {"low": 9, "high": 14, "chance": 2},
        {"low": 15, "high": None, "chance": 6},
    ],
    "levels": [
        {"low": None, "high": 13, "level": "MAJ"},
        {"low": 14, "high": 18, "level": "MIN"},
        {"low": 19, "high": None, "level": "NO_REP"},
    ],
}


def every_way(play, given=(), chance=Fraction(1)):
    """Run the rules once for each way that the dice they ask for can fall."""
    try:
        yield play(Dice(given, ask=True)), chance
    except RollNeeded as needed:
        die = needed.die
        faces = range(die.first_face, die.first_face + die.sides)
        for total, n in Counter(map(sum, product(faces, repeat=die.count))).items():
            share = Fraction(n, die.sides**die.count)
            yield from every_way(play, (*given, (die.name, total, True)), chance * share)


def by_brute_force(shot, target, tables):
    """The chance of each (losses, systems penetrated, occupant hit, worst level)."""
    by_losses = {}

    def one_round(lost):
        if lost not in by_losses:
            by_losses[lost] = found = defaultdict(Fraction)
            now = Target(target.design, lost, target.aboard)
            # One location stands for the others of its system: there are too many to try.
            for system in [shot.aim] if shot.aim else target.design.systems:
                share = 1 if shot.aim else Fraction(system.high - system.low + 1, 100)
                for hit, chance in every_way(
                    lambda dice, now=now: next(living_steel.resolve(shot, now, tables, dice)),
                    [("location", system.high, True)],
                ):
                    name = hit.system.name
                    exposed = shot.automatic and hit.penetrated and name in target.aboard
                    found[
                        frozenset((name, function) for function in hit.functions_lost),
                        frozenset([name] if hit.penetrated else []),
                        bool(hit.occupant or exposed),
                        hit.level.severity if hit.level else -1,
                    ] += share * chance
        return by_losses[lost]

    ends = {(frozenset(target.lost), frozenset(), False, -1): Fraction(1)}
    for _ in range(shot.rounds):
        before, ends = ends, defaultdict(Fraction)
        for (lost, holed, hurt, worst), chance in before.items():
            for (more, hole, hurts, level), then in one_round(lost).items():
                ends[lost | more, holed | hole, hurt or hurts, max(worst, level)] += chance * then
    return ends


RADIO, WHEEL, PUMP = ("Cab", "Radio"), ("Cab", "Wheel"), ("Engine", "Pump")
SHOTS = {
    "one round": (Shot(0, 5), Target(CART, aboard={"Cab": 2}), {}, set()),
    "a burst": (Shot(0, 5, rounds=3, automatic=True), Target(CART, aboard={"Cab": 1}), {}, set()),
    "aimed": (Shot(-2, 5, aim=ENGINE, rounds=4, automatic=True), Target(CART), {}, set()),
    "a tie with the PF": (Shot(8, 4, rounds=2, automatic=True), Target(CART, {RADIO}), {}, set()),
    "the GM's word": (Shot(10, penetrates=True), Target(CART, aboard={"Cab": 3}), {}, set()),
    "stopped": (Shot(10, 99, penetrates=False), Target(CART, aboard={"Cab": 3}), {}, set()),
    "own tables": (Shot(0, 5, rounds=2, automatic=True), Target(CART), OWN_TABLES, set()),
    "a jury-rig": (Shot(0, 5, rounds=2, automatic=True), Target(CART, {PUMP}), {}, {PUMP}),
    "a rig not needed to move": (Shot(0, 5), Target(CART, {RADIO}), {}, {RADIO}),
    "nothing left": (Shot(8, 5, aim=CAB, rounds=2), Target(CART, {RADIO, WHEEL}), {}, set()),
}


@pytest.mark.parametrize("case", SHOTS)
def test_living_steel_odds_match_every_way_the_dice_can_fall(case):
    shot, target, tables, rigged = SHOTS[case]
    ends = by_brute_force(shot, target, tables)
    found = odds.LivingSteelOdds(shot, target, tables, rigged)

    def chance(that):
        return sum(chance for end, chance in ends.items() if that(*end))

    def out(lost, holed):
        return lost - {key for key in rigged if key[0] not in holed}

    assert sum(ends.values()) == 1
    assert found.penetration() == chance(lambda lost, holed, *_: holed)
    assert found.occupant_hit() == chance(lambda lost, holed, hurt, _: hurt)
    assert found.immobile_within([shot.rounds]) == [
        chance(lambda lost, holed, *_: immobile(CART, out(lost, holed)))
    ]
    assert list(found.worst_level()) == [None, *Level]
    assert list(found.worst_level().values()) == [
        chance(lambda *end, n=n: end[-1] == n) for n in range(-1, 4)
    ]
    function_losses, system_losses = defaultdict(Fraction), defaultdict(Fraction)
    for (lost, holed, *_), then in ends.items():
        for key in out(lost, holed) - (target.lost - rigged):
            function_losses[key] += then
        for system in CART.systems:
            system_losses[system, sum(s == system.name for s, _ in lost - target.lost)] += then
    for system in CART.systems:
        assert found.function_losses(system) == {
            f.name: function_losses[system.name, f.name] for f in system.functions
        }
        losses = found.system_losses(system)
        assert sum(losses) == 1
        assert losses == [system_losses[system, n] for n in range(len(losses))]


def icepool_losses(system, bonus, rounds):
    """How many of a system's functions are lost, with Table 9D written out afresh."""
    sixths = (3 @ icepool.d6 + system.damage_number + bonus).map(
        lambda total: sum(total >= low for low in (5, 9, 12, 14, 16, 18))
    )
    share = system.high - system.low + 1
    sixths = icepool.Die([sixths, 0], times=[share, 100 - share])

    @cache
    def one_round(lost):
        return lost + sixths.map(lambda n: (len(system.functions) - lost) @ (icepool.d6 <= n))

    return icepool.Die([0]).map(one_round, star=False, repeat=rounds)


@pytest.mark.parametrize(("bonus", "rounds"), [(0, 1), (-2, 20), (8, 7)])
def test_each_systems_losses_match_icepool(bonus, rounds):
    found = odds.LivingSteelOdds(Shot(bonus, 30, rounds=rounds), Target(TRUCK), {})
    for system in TRUCK.systems:
        theirs = icepool_losses(system, bonus, rounds)
        ours = found.system_losses(system)
        assert ours == [theirs.probability(n) for n in range(len(system.functions) + 1)]
        each = theirs.mean() / len(system.functions)
        assert set(found.function_losses(system).values()) == {each}


def test_the_largest_design_still_gets_exact_odds():
    functions = tuple(Function(f"Function {n}", needed_to="move") for n in range(12))
    systems = tuple(
        SystemSpec(f"System {n}", functions, low=n * 5 // 2, high=(n + 1) * 5 // 2 - 1)._replace(
            damage_number=n % 10 - 5
        )
        for n in range(40)
    )
    target = Target(DesignSpec("Leviathan", "living_steel", systems))
    found = odds.LivingSteelOdds(Shot(0, 5, rounds=20), target, {})
    levels = found.worst_level()
    # Every function is needed to move, so it moves just when no level was rolled.
    assert [1 - levels[None]] == found.immobile_within([20])
    assert all(0 < chance < 1 for chance in levels.values())
    theirs = icepool_losses(systems[7], 0, 20)
    assert found.system_losses(systems[7]) == [theirs.probability(n) for n in range(13)]


@pytest.mark.parametrize("armour_rolls", [False, True])
def test_flying_lead_odds_match_icepool(armour_rolls):
    for at_value, armour in product(range(-4, 12), range(7)):

        def result(die, extra, at_value=at_value, armour=armour):
            total, against = at_value + die, armour + extra
            if total > against and total >= against * 3:
                return "brew_up" if die == 6 else "knocked_out"
            if total > against and (total >= against * 2 or at_value > armour * 2):
                return "bail_test"
            return ["panicked", "stunned"][die % 2] if total > against else "none"

        theirs = icepool.map(result, icepool.d6, icepool.d6 if armour_rolls else 0)
        ours = odds.outcomes(odds.strikes(at_value, armour, Options(armour_rolls)))
        assert ours == {outcome: theirs.probability(outcome.value) for outcome in Outcome}


@pytest.mark.parametrize("options", [Options(), Options(True, True)])
def test_flying_lead_odds_match_every_way_the_dice_can_fall(options):
    target = flying_lead.Target(2, 3, crew="ab", weapons="c")
    ends = list(every_way(lambda dice: flying_lead.resolve(3, target, options, dice)))
    hits = odds.strikes(3, 2, options)
    assert odds.outcomes(hits) == {o: sum(c for h, c in ends if h.outcome is o) for o in Outcome}
    assert odds.effects(hits) == {e: sum(c for h, c in ends if h.effect is e) for e in Effect}
    checked = [(hit.check.passed, chance) for hit, chance in ends if hit.check]
    holds = sum(chance for passed, chance in checked if passed) / sum(c for _, c in checked)
    assert odds.morale_holds(3, options) == holds


def test_a_morale_check_at_four_is_even_or_one_in_eight():
    assert odds.morale_holds(4, Options()) == Fraction(1, 2)
    assert odds.morale_holds(4, Options(strict_morale=True)) == Fraction(1, 8)
