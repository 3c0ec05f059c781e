"""A vehicle as pages show it: built once, so that templates do no work and no queries."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaign.models import Member
from campaign.words import count, listed
from vehicles import diagram
from vehicles.diagram import SystemState
from vehicles.models import Loss, Vehicle
from vehicles.queries.condition import Condition, Whom, conditions
from vehicles.rules.design import Function, Kind, Role, SystemSpec
from vehicles.rules.status import Status, disabled, knocked_out, stopping

KNOCKED_OUT = "Knocked Out"


class FunctionLine(NamedTuple):
    function: Function
    loss: Loss | None
    out_of_use: bool  # whole, but in a disabled system


class SystemLine(NamedTuple):
    system: SystemSpec
    state: SystemState
    functions: list[FunctionLine]


def state_words(condition: Condition) -> list[str]:
    """Its battle states, as tags."""
    state = condition.state
    words = [state.shock.capitalize()] if state.shock else []
    if state.stalled:
        words.append(f"{count(state.stalled, 'Action')} to move again")
    if state.jammed:
        words.append(f"{count(state.jammed, 'Action')} to fire again")
    if state.burning:
        words.append("Burning")
    crew = [person for person in condition.people if person.role != Role.PASSENGER]
    if any(person.out_on == condition.today for person in crew):
        words.append("Crew out")
    return words


@dataclass
class Card:
    condition: Condition
    # The workshop fills these in, through its template tags.
    under_repair: set[int] = field(default_factory=set)
    when: str = ""

    def __post_init__(self) -> None:
        condition = self.condition
        self.vehicle, self.design = condition.vehicle, condition.design
        self.status = condition.status
        self.battle_tags = state_words(condition)
        self.tags = self.battle_tags + ["Away"] * self.vehicle.away
        self.tags += ["Hidden"] * self.vehicle.hidden
        self.out = condition.lost - condition.rigged

    @property
    def label(self) -> str:
        if self.status is Status.WRECK and not self.vehicle.fate:
            return KNOCKED_OUT
        return self.status.label

    @property
    def trouble(self) -> str:
        """What is lost, with what stops it first: "Steering and Brakes lost."."""
        if self.status is Status.GONE or not self.condition.losses:
            return ""
        ranked = [
            (name not in stopping(system, self.out, "move"), name)
            for system in self.design.systems
            for name, _, _ in system.functions
            if (system.name, name) in self.out and system.kind != Kind.HULL
        ]
        names = [name for _, name in sorted(ranked, key=lambda pair: pair[0])]
        if len(names) > 4:
            names[3:] = [f"{len(names) - 3} more"]
        rigged = sorted(name for _, name in self.condition.rigged)
        said = ["The hull is holed."] if knocked_out(self.design, self.out) else []
        said += [f"{listed(names)} lost."] if names else []
        said += [f"{listed(rigged)} jury-rigged."] if rigged else []
        return " ".join(said)

    @property
    def states(self) -> dict[str, SystemState]:
        if self.status is Status.GONE:
            return {system.name: SystemState.DISABLED for system in self.design.systems}
        damaged = {loss.system_id for loss in self.condition.losses}
        return {s.name: self._state(s) for s in self.design.systems if s.id in damaged}

    def _state(self, system: SystemSpec) -> SystemState:
        if system.id in self.under_repair:
            return SystemState.UNDER_REPAIR
        dead = all((system.name, function.name) in self.out for function in system.functions)
        return SystemState.DISABLED if dead or disabled(system, self.out) else SystemState.DAMAGED

    @property
    def systems(self) -> list[SystemLine]:
        losses = {(loss.system_id, loss.function): loss for loss in self.condition.losses}
        states = self.states
        return [
            SystemLine(
                system,
                states.get(system.name, SystemState.WHOLE),
                [
                    FunctionLine(f, losses.get((system.id, f.name)), disabled(system, self.out))
                    for f in system.functions
                ],
            )
            for system in self.design.systems
        ]

    @property
    def diagram(self) -> SafeString:
        return diagram.draw(self.design, self.states)

    @property
    def thumbnail(self) -> SafeString:
        return diagram.thumbnail(self.design, self.states)


def cards_for(member: Member, vehicles: Iterable[Vehicle], whom: Whom = Whom.ALL) -> list[Card]:
    return [Card(condition) for condition in conditions(vehicles, member.campaign.date, whom)]
