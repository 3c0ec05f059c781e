"""Finding by name the designs, sides and vehicles that a row mentions."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, Generic, Protocol, TypeVar

from campaign.actions.editing import add_side
from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.models import Side
from repairs.spreadsheets.report import Report
from vehicles.spreadsheets.layout import Column


class Named(Protocol):
    @property
    def name(self) -> Any: ...  # a str, which mypy cannot see through a model's field


Item = TypeVar("Item", bound=Named)

SIDE = Column(
    "side",
    "Side",
    "The party's, unless it says otherwise. A new name adds a side.",
    also=("Faction", "Team"),
)


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _roughly(name: str) -> str:
    return folded(unicodedata.normalize("NFKC", name)).removeprefix("the ").rstrip(".")


def by_name(items: Iterable[Item]) -> dict[str, list[Item]]:
    """Namesakes, in the order given."""
    groups = defaultdict(list)
    for item in items:
        groups[folded(item.name)].append(item)
    return dict(groups)


class Names(Generic[Item]):
    def __init__(self, items: Iterable[Item], noun: str) -> None:
        self.noun, self.groups = noun, by_name(items)
        self.alike = defaultdict(list)
        for name, group in self.groups.items():
            self.alike[_roughly(name)].append(group)

    def all(self, name: str) -> list[Item]:
        if group := self.groups.get(folded(name)):
            return group
        alike = self.alike.get(_roughly(name), [])
        return alike[0] if len(alike) == 1 else []

    def one(self, name: str) -> Item:
        found = self.all(name)
        match [item for item in found if item.name == name] or found:
            case [item]:
                return item
            case []:
                raise self.missing(name)
        raise Refusal(f"More than one {self.noun} is called {name}. Rename one.", self.noun)

    def missing(self, name: str) -> Refusal:
        return Refusal(f"There is no {self.noun} called {name}.{self._hint(name)}", self.noun)

    def _hint(self, name: str) -> str:
        # Comparing every row of a long file with every name of a long roster would be slow.
        near = get_close_matches(folded(name), self.groups, 1, 0.8) if len(self.groups) < 50 else []
        return f" Did you mean {self.groups[near[0]][0].name}?" if near else ""


class Sides(Names[Side]):
    def __init__(self, change: Change, report: Report) -> None:
        self.change, self.report = change, report
        self.by_id = Side.objects.filter(campaign=change.campaign).in_bulk()
        self.party = self.by_id[min(self.by_id)]
        super().__init__(self.by_id.values(), "side")

    def one(self, name: str) -> Side:
        if not self.all(name):
            side = add_side(self.change, name)
            self.by_id[side.pk], self.groups[folded(name)] = side, [side]
            self.report.new_sides.append(name)
        return super().one(name)
