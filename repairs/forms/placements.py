"""Asking the GM where the losses go that a new design has no place for."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import QueryDict

from campaign.errors import Refusal
from repairs.actions.refit import Unplaced, few
from vehicles.rules.refit import Place, Placements, places


class Option(NamedTuple):
    value: str
    words: str
    chosen: bool


class Asked(NamedTuple):
    loss: Place
    vehicles: str
    options: list[Option]


def answer(loss: Place, to: Place | None) -> str:
    """As a query string, since a name can hold any separator."""
    return urlencode({"loss": loss, "to": to or ()}, doseq=True)


def gather(data: QueryDict) -> list[dict[str, Any]]:
    """The page's answers, in the form that the API takes."""

    def named(names: list[str]) -> dict[str, str] | None:
        return Place(*names)._asdict() if len(names) == 2 else None

    answers = map(QueryDict, data.getlist("placement"))
    pairs = ((named(one.getlist("loss")), named(one.getlist("to"))) for one in answers)
    return [{**loss, "to": to} for loss, to in pairs if loss]


def read(answers: Iterable[Mapping[str, Any]] | None) -> Placements:
    def pair(place: Mapping[str, Any]) -> tuple[str, str]:
        return place["system"], place["function"]

    return {pair(one): one["to"] and pair(one["to"]) for one in answers or ()}


def questions(refusal: Refusal, given: Placements) -> list[Asked]:
    """A function of the same name, if there is one, is chosen already."""
    if not isinstance(refusal, Unplaced):
        return []
    targets, asked = places(refusal.design), []
    for loss, vehicles in refusal.losses.items():
        alike = [to for to in targets if to.function.casefold() == loss.function.casefold()]
        chosen = [given[loss]] if loss in given else alike[:1]
        options = [
            Option(answer(loss, to), str(to or "Drop the loss"), to in chosen)
            for to in (None, *targets)
        ]
        asked.append(Asked(loss, few(vehicles), options))
    return asked
