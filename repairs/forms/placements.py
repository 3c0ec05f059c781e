"""Asking the GM where the losses go that a new design has no place for."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.http import QueryDict

from campaign.errors import Refusal
from repairs.actions.refit import Unplaced, few
from vehicles.rules.design import DesignSpec
from vehicles.rules.refit import Place, Placements, places

PREFIX = "place-"
DROP = "drop"


class Asked(NamedTuple):
    loss: Place
    vehicles: str
    options: list[Place]
    chosen: str


def gather(data: QueryDict) -> dict[str, str | None]:
    """The page's answers, in the form that the API takes."""
    answers = {k.removeprefix(PREFIX): data.get(k) for k in data if k.startswith(PREFIX)}
    return {loss: None if to == DROP else to for loss, to in answers.items() if to}


def read(answers: Any, old: DesignSpec, new: DesignSpec) -> Placements:
    """Answers that fit neither design are passed over, so their losses are asked about again."""
    answers = answers or {}
    if not (
        isinstance(answers, Mapping) and all(isinstance(v, str | None) for v in answers.values())
    ):
        wanted = 'Give {"System: Function": "System: Function", or null to drop it}.'
        raise Refusal(wanted, "placements")
    targets: dict[str | None, Place | None] = {None: None, **{to.key: to for to in places(new)}}
    return {
        was: targets[answers[was.key]] for was in places(old) if answers.get(was.key, "") in targets
    }


def questions(refusal: Refusal, data: Mapping[str, Any]) -> list[Asked]:
    """With a function of the same name, if there is one, chosen already."""
    if not isinstance(refusal, Unplaced):
        return []
    options = places(refusal.design)
    alike = {place.function.casefold(): place.key for place in reversed(options)}
    return [
        Asked(
            loss,
            few(vehicles),
            options,
            data.get(PREFIX + loss.key) or alike.get(loss.function.casefold(), ""),
        )
        for loss, vehicles in refusal.losses.items()
    ]
