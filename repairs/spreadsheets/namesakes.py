"""Which vehicle or person a row is about, when names need not be unique."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from campaign import limits
from repairs.spreadsheets.names import by_name
from repairs.spreadsheets.report import Report
from vehicles.models.vehicle import OnRoster
from vehicles.spreadsheets import cells
from vehicles.spreadsheets.layout import Column, Values
from vehicles.spreadsheets.tables import Row

Item = TypeVar("Item", bound=OnRoster)

WHICH = Column(
    "which",
    "Which",
    "Only where several have one name: 1 for the first that was added, 2 for the next.",
    cells.whole(1, limits.PEOPLE),
)


@dataclass(slots=True, eq=False)
class Match(Generic[Item]):
    row: Row
    wanted: dict[str, Any]  # what the row says, but for its name, with other names looked up
    item: Item | None = None  # None: a new one

    @property
    def name(self) -> str:
        return self.row.name


def numbers(items: Iterable[OnRoster]) -> dict[int, int]:
    """By id, the Which of each that has a namesake."""
    groups = (group for group in by_name(items).values() if len(group) > 1)
    return {item.pk: which for group in groups for which, item in enumerate(group, 1)}


def pair(
    matches: Sequence[Match[Item]],
    items: Sequence[Item],
    current: Callable[[Item], Values],
    telling: Sequence[str],
    report: Report,
) -> list[Match[Item]]:
    """Give each match its item, and return those that are not in doubt, in the order to add them.

    Namesakes pair off by Which; then where nothing differs; then by the `telling` columns.
    """
    existing, turns = by_name(items), {match: place for place, match in enumerate(matches)}
    ordered: list[tuple[int, Match[Item]]] = []
    for name, group in by_name(matches).items():
        namesakes = existing.get(name, [])
        settled = list(_by_which(group, namesakes, report))
        taken = {match.item for match in settled}
        rest = [match for match in group if "which" not in match.row.values]
        free = [item for item in namesakes if item not in taken]
        if free := _by_likeness(rest, free, current, telling):
            _doubt([match for match in rest if not match.item], len(namesakes), report)
            rest = [match for match in rest if match.item]
        # New namesakes take the places of their rows, but in the order of their numbers.
        ordered += zip(sorted(turns[m] for m in settled + rest), settled + rest, strict=True)
    return [match for _, match in sorted(ordered, key=lambda pair: pair[0])]


def _by_which(
    group: list[Match[Item]], namesakes: list[Item], report: Report
) -> Iterator[Match[Item]]:
    numbered = [(m.row.values["which"], m) for m in group if "which" in m.row.values]
    last = 0
    for which, match in sorted(numbered, key=lambda pair: pair[0]):
        if which == last:
            cause = f"Another row is also number {which} of those called {match.name}."
            report.faults.append(match.row.fault("which", cause))
        elif which > max(last, len(namesakes)) + 1:
            cause = f"There is no number {which - 1} called {match.name}, here or in the campaign."
            report.faults.append(match.row.fault("which", cause))
        else:
            match.item = namesakes[which - 1] if which <= len(namesakes) else None
            yield match
        last = which


def _by_likeness(
    matches: list[Match[Item]],
    free: list[Item],
    current: Callable[[Item], Values],
    telling: Sequence[str],
) -> list[Item]:
    """Returns the items that are left over."""
    if len(matches) == len(free) == 1:
        matches[0].item = free.pop()
    if not free:
        return []
    for keys in (None, telling, ()):
        alike: dict[tuple[str, ...], dict[Any, list[Match[Item]]]] = defaultdict(dict)
        for match in matches:
            if free and not match.item:
                said = {k: v for k, v in match.wanted.items() if keys is None or k in keys}
                alike[tuple(said)].setdefault(tuple(said.values()), []).append(match)
        for said_keys in sorted(alike, key=len, reverse=True):  # the row that says most goes first
            candidates = defaultdict(list)
            for item in free:
                values = current(item)
                candidates[tuple(values[key] for key in said_keys)].append(item)
            taken = set()
            for likeness, rows in alike[said_keys].items():
                if keys is None or _any_order_will_do(rows, candidates[likeness]):
                    for match, item in zip(rows, candidates[likeness], strict=False):
                        match.item = item
                        taken.add(item)
            free = [item for item in free if item not in taken]
    return free


def _any_order_will_do(matches: list[Match[Item]], items: list[Item]) -> bool:
    return len(matches) >= len(items) and all(m.wanted == matches[0].wanted for m in matches)


def _doubt(matches: list[Match[Item]], existing: int, report: Report) -> None:
    for match in matches:
        cause = (
            f"The campaign has {existing:,} called {match.name}, and it is not clear which this "
            "row means, or whether it is new. Number them in a Which column, as an export does."
        )
        report.faults.append(match.row.fault("name", cause))
