"""Starting, joining and ending a battle."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from campaign import limits
from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.models import Side
from combat import events
from combat.actions.questions import Harm, withdraw
from combat.actions.states import climb_in, put_in_state
from combat.models import Battle, Combatant, Ending, Question
from repairs.actions.roster import change_side, remove_vehicle, set_fate
from vehicles.actions.seats import give_up_seats
from vehicles.actions.vehicles import add_vehicles, numbered
from vehicles.models import Design, Fate, Person, Vehicle
from vehicles.queries.condition import Condition, conditions
from vehicles.rules.status import CALM


class Throwaways(NamedTuple):
    design: Design
    how_many: int
    side: Side


class Disposal(NamedTuple):
    ending: Ending
    captor: Side | None = None


def start_battle(
    change: Change, name: str, vehicles: Sequence[Vehicle], throwaways: Sequence[Throwaways]
) -> Battle:
    campaign = change.campaign
    name = name or f"Battle {Battle.objects.filter(campaign=campaign).count() + 1}"
    battle = Battle(campaign=campaign, name=name, date=campaign.date)
    change.save(battle)
    change.log(events.BATTLE_STARTED, battle=battle)
    join_battle(change, battle, vehicles, throwaways)
    return battle


def join_battle(
    change: Change, battle: Battle, vehicles: Sequence[Vehicle], throwaways: Sequence[Throwaways]
) -> None:
    if not (vehicles or throwaways):
        raise Refusal("Pick at least one vehicle, or add some enemies.")
    if busy := Combatant.objects.filter(vehicle__in=vehicles, ending="").first():
        raise Refusal(f"{busy.vehicle} is already in {busy.battle}.", "vehicles")
    total = battle.combatants.count() + len(vehicles) + sum(group.how_many for group in throwaways)
    if total > limits.COMBATANTS:
        raise Refusal(f"A battle can hold at most {limits.COMBATANTS} vehicles.")
    change.battle_id = battle.pk
    for vehicle in vehicles:
        change.log(events.JOINED, vehicle=vehicle)
    extras = _make_throwaways(change, throwaways)
    change.save_all(
        Combatant(
            campaign_id=battle.campaign_id,
            battle=battle,
            vehicle=vehicle,
            side_id=vehicle.side_id,
            throwaway=throwaway,
        )
        for group, throwaway in ((vehicles, False), (extras, True))
        for vehicle in group
    )


def _make_throwaways(change: Change, throwaways: Sequence[Throwaways]) -> list[Vehicle]:
    listed = Vehicle.objects.filter(campaign=change.campaign, removed=False)
    taken, made = list(listed.values_list("name", flat=True)), []
    for design, how_many, side in throwaways:
        names = numbered(design.name, how_many, taken)
        taken += names
        made += [Vehicle(name=name, design=design, side=side) for name in names]
    add_vehicles(change, made)
    return made


def usual_ending(combatant: Combatant) -> Ending:
    return Ending.DISMISSED if combatant.throwaway else Ending.KEPT


def end_battle(change: Change, battle: Battle, disposals: Mapping[int, Disposal]) -> None:
    """`disposals` is by vehicle id. Battle states clear; deaths, wounds and losses last."""
    battle.ended = True
    change.save(battle)
    change.log(events.BATTLE_ENDED, battle=battle)
    change.battle_id = battle.pk
    combatants = list(battle.combatants.select_related("vehicle"))
    states = conditions([combatant.vehicle for combatant in combatants], change.campaign.date)
    for combatant, condition in zip(combatants, states, strict=True):
        climb_in(change, condition.got_out)
        put_in_state(change, condition, CALM)
        disposal = disposals.get(combatant.vehicle_id, Disposal(usual_ending(combatant)))
        combatant.ending, combatant.status = disposal.ending.value, condition.status.value
        if not condition.vehicle.removed:
            _dispose_of(change, condition, disposal)
    change.save_all(combatants)
    for kind in (Question.Kind.GET_OFF, Question.Kind.NEARBY):
        withdraw(change, kind, battle=battle)
    _forget_the_unnamed_dead(change, battle)


def _forget_the_unnamed_dead(change: Change, battle: Battle) -> None:
    """They leave the roster with their vehicle, as the rest of its unnamed crew do."""
    killed = Question.objects.filter(battle=battle, vehicle__removed=True, answer=Harm.KILLED)
    dead = Person.objects.filter(pk__in=killed.values("person"), unnamed=True, dead=True)
    give_up_seats(change, list(dead))


def _dispose_of(change: Change, condition: Condition, disposal: Disposal) -> None:
    match disposal:
        case Disposal(Ending.DISMISSED, _):
            remove_vehicle(change, condition)
        case Disposal(Ending.ABANDONED, _):
            set_fate(change, condition, Fate.GONE, "Abandoned on the field.")
        case Disposal(Ending.CAPTURED, Side() as captor):
            if condition.vehicle.fate == Fate.GONE:
                raise Refusal(f"{condition.vehicle} is gone: there is nothing to capture.")
            change_side(change, condition, captor, captured=True)
