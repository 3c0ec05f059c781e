from collections.abc import Callable, Iterable, Sequence
from typing import Any

from campaign import limits
from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.models import Campaign, Recorded, Ruleset
from vehicles import events
from vehicles.models import Design, System
from vehicles.queries.designs import DESIGN_FIELDS
from vehicles.rules.checks import problems
from vehicles.rules.design import DesignSpec, SystemSpec, free_name


def design_values(design: DesignSpec) -> dict[str, Any]:
    return {name: getattr(design, name) for name in DESIGN_FIELDS}


def system_values(system: SystemSpec) -> dict[str, Any]:
    values = system._asdict() | {"functions": [list(function) for function in system.functions]}
    del values["id"]
    return values


def check(design: DesignSpec) -> None:
    if found := problems(design):
        raise Refusal(" ".join(problem.message for problem in found), found[0].field)


def store_designs(
    save_all: Callable[[Iterable[Recorded]], None],
    campaign: Campaign | None,
    designs: Sequence[DesignSpec],
) -> list[Design]:
    """Write new designs to a campaign or the library. A name in use gets a number."""
    existing = Design.objects.filter(campaign=campaign, removed=False)
    names = list(existing.values_list("ruleset", "name"))
    if len(names) + len(designs) > limits.DESIGNS:
        raise Refusal(f"There can be at most {limits.DESIGNS:,} designs.")
    taken = {game: {n.casefold() for own, n in names if own == game} for game in Ruleset.values}
    rows = []
    for design in designs:
        check(design)
        name = free_name(design.name, taken[design.ruleset])
        taken[design.ruleset].add(name.casefold())
        rows.append(Design(campaign=campaign, **design_values(design) | {"name": name}))
    save_all(rows)
    save_all(
        System(design=row, position=position, **system_values(system))
        for row, design in zip(rows, designs, strict=True)
        for position, system in enumerate(design.systems)
    )
    return rows


def add_designs(change: Change, designs: Sequence[DesignSpec]) -> list[Design]:
    rows = store_designs(change.save_all, change.campaign, designs)
    for row in rows:
        change.log(events.DESIGN_ADDED, design=row)
    return rows
