"""A battle as one member may see it."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby

from django.db.models import F, QuerySet

from campaign.log import reading
from campaign.models import Event, Member
from campaign.prepared import prepared
from combat.events import PUT_RIGHT
from combat.models import Battle, Combatant, Ending, Question
from repairs import events as repair_events
from vehicles import events as vehicle_events
from vehicles.models import Vehicle
from vehicles.queries.cards import KNOCKED_OUT, Card, cards_for
from vehicles.rules.status import Status

_DAMAGE, _JOB = repair_events.LOST.key, repair_events.JOB_OPENED.key
_FLYING_LEAD_ENDS = {"wreck": KNOCKED_OUT, "gone": "Destroyed"}
_CASUALTIES = (vehicle_events.WOUNDED.key, vehicle_events.KILLED.key)


@dataclass(slots=True)
class Fighter:
    """Of another side's vehicle a player gets the name and the state, and no card."""

    combatant: Combatant
    name: str
    status: str
    label: str
    tags: list[str]
    card: Card | None
    damage: list[str] = field(default_factory=list)
    jobs: list[str] = field(default_factory=list)
    put_right: bool = False  # a hit on it has been, since

    @property
    def on_the_table(self) -> str:
        """What a Flying Lead wreck is to those around it."""
        if "Burning" in self.tags:
            return "It blocks sight like smoke, and no figure may stay within distance C."
        return "Heavy cover." if self.label == KNOCKED_OUT else ""

    @property
    def ending(self) -> str:
        combatant = self.combatant
        if combatant.ending == Ending.KEPT:
            return "Recovered" if combatant.status == Status.WRECK else ""
        if combatant.ending == Ending.CAPTURED and self.card:
            return f"Captured by {self.card.vehicle.side}"
        return "" if combatant.ending == Ending.DISMISSED else combatant.get_ending_display()


@prepared
def _open_battles(vehicle_id: int) -> QuerySet[Combatant, int]:
    fighting = Combatant.objects.filter(vehicle_id=vehicle_id, ending="")
    return fighting.order_by().values_list("battle_id", flat=True)


def open_battle(vehicle: Vehicle) -> int | None:
    return next(iter(_open_battles(vehicle.pk)), None)


@prepared
def _combatants(member: Member, battle_id: int) -> QuerySet[Combatant]:
    found = Combatant.visible_to(member).filter(battle_id=battle_id)
    return found.select_related("vehicle", "side")


def fighters(member: Member, battle: Battle) -> list[Fighter]:
    combatants = [
        c for c in _combatants(member, battle.pk) if battle.ended or not c.vehicle.removed
    ]
    listed, endings = [], _FLYING_LEAD_ENDS if member.campaign.flying_lead else {}
    cards = cards_for(member, [combatant.vehicle for combatant in combatants])
    for combatant, card in zip(combatants, cards, strict=True):
        ours = member.is_gm or card.vehicle.side_id == member.side_id
        if battle.ended:
            label = endings.get(combatant.status) or Status(combatant.status).label
            state = (combatant.status, label, list[str]())
        else:
            state = (card.status, card.label, card.tags if ours else card.battle_tags)
        listed.append(Fighter(combatant, card.vehicle.name, *state, card if ours else None))
    return listed


def by_side(member: Member, listed: list[Fighter]) -> list[tuple[str, list[Fighter]]]:
    """A player is not told what another side is called."""
    groups = [(side, list(own)) for side, own in groupby(listed, lambda f: f.combatant.side)]
    others = [side for side, _ in groups if not (member.is_gm or side.pk == member.side_id)]
    names = {
        side: f"Other side {n}" if others[1:] else "The other side"
        for n, side in enumerate(others, 1)
    }
    return [(names.get(side, side.name), own) for side, own in groups]


def already_put_right(campaign_id: int) -> set[int]:
    """The numbers of those hits' entries."""
    found = Event.objects.filter(campaign_id=campaign_id, kind=PUT_RIGHT.key, entry__undone=False)
    return {data["source"] for data in found.values_list("data", flat=True)}


def after_action(member: Member, battle: Battle, listed: list[Fighter]) -> list[reading.Line]:
    """Fill in each fighter's damage and jobs. Returns the casualties."""
    events = Event.visible_to(member).filter(battle_id=battle.pk, entry__undone=False)
    rows = events.filter(kind__in=[_DAMAGE, _JOB, *_CASUALTIES]).order_by("id")
    damage: defaultdict[int | None, list[str]] = defaultdict(list)
    jobs: defaultdict[int | None, list[str]] = defaultdict(list)
    casualties = []
    mistakes = already_put_right(battle.campaign_id)
    asked = Question.objects.filter(battle=battle, source__in=mistakes).exclude(person=None)
    restored, amended = set(asked.values_list("person_id", flat=True)), set()
    for event in rows.annotate(number=F("entry__number")):
        if event.number in mistakes or (event.kind in _CASUALTIES and event.person_id in restored):
            amended.add(event.vehicle_id)
        elif event.kind == _DAMAGE:
            damage[event.vehicle_id] += event.data["functions"]
        elif event.kind == _JOB:
            jobs[event.vehicle_id].append(f"{event.data['system']} ({event.data['level']})")
        else:
            casualties.append(reading.line(event.pk, event.date, event.kind, event.data))
    for fighter in listed:
        fighter.put_right = fighter.combatant.vehicle_id in amended
        fighter.damage = damage[fighter.combatant.vehicle_id]
        if fighter.combatant.ending != Ending.DISMISSED:
            fighter.jobs = jobs[fighter.combatant.vehicle_id]
    return casualties
