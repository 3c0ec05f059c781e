"""Whatever is played into being can be restored: no check of an archive is too strict."""

import contextlib
import datetime
import os
import random
from dataclasses import replace

import pytest
from django import forms

from campaign.errors import Refusal
from campaign.models import Entry
from motorpool.archive.checks import check
from motorpool.archive.dump import dump
from motorpool.archive.parse import parse
from motorpool.campaign_urls import ALL_ACTIONS
from repairs.actions.designs import move_vehicle, update_design
from tests.motorpool import rich
from tests.motorpool.restored import Restored
from vehicles.models import Design, Vehicle
from vehicles.queries.designs import spec
from vehicles.rules.refit import places

pytestmark = pytest.mark.django_db

GAMES = int(os.environ.get("GAMES", "1"))
STEPS = 120
ENDS_THE_GAME = ("delete/", "members/", "leave/")


def any_value(field, today, rng):
    if isinstance(field, forms.ChoiceField):
        offered = []
        for value, label in field.choices:
            offered += [v for v, _ in label] if isinstance(label, list | tuple) else [value]
        several = isinstance(field, forms.MultipleChoiceField | forms.ModelMultipleChoiceField)
        return [str(v) for v in rng.sample(offered, min(len(offered), 2 if several else 1))]
    if isinstance(field, forms.IntegerField) and field.max_value:
        return rng.randint(
            int(field.min_value) + (field.min_value % 1 > 0), min(field.max_value, 12)
        )
    if isinstance(field, forms.DateField):
        return today + datetime.timedelta(rng.randrange(9))
    if isinstance(field, forms.BooleanField):
        return rng.random() < 0.4
    return f"Name {rng.randrange(9)}" if type(field).__name__ == "NameField" else None


def any_action(game, rng):
    route = rng.choice([route for route in ALL_ACTIONS if not route.startswith(ENDS_THE_GAME)])
    route = rng.choice([route] * 5 + ["vehicles/<int:pk>/hits/", "log/<int:pk>/undo/"])
    action, member = ALL_ACTIONS[route], game.member
    member.campaign = game.campaign
    targets = list(action.targets(member).order_by("-pk")[:12]) if action.model else [game.campaign]
    if not targets:
        return
    target = rng.choice(targets)
    fields = action(member, target).fields
    asked = [name for name, field in fields.items() if field.required or rng.random() < 0.7]
    data = {name: any_value(fields[name], member.campaign.date, rng) for name in asked}
    data |= {"from_date": member.campaign.date, "up_to": Entry.objects.latest("id").pk}
    game.post(route.replace("<int:pk>", str(target.pk)), **data)


def any_refit(game, rng):
    vehicle = rng.choice(Vehicle.objects.filter(campaign=game.id).order_by("id"))
    other = rng.choice(Design.listed_for(game.member))
    old, new = spec(vehicle.design_id), spec(other.pk)
    placements = {place: rng.choice([None, *places(new)]) for place in places(old)}
    with contextlib.suppress(Refusal), game.changing() as change:
        if vehicle.removed or rng.random() < 0.5:
            systems = tuple(system._replace(id=0) for system in new.systems)
            update_design(
                change, vehicle.design, replace(new, name=old.name, systems=systems), placements
            )
        else:
            move_vehicle(change, game.condition(vehicle), other, placements)


@pytest.mark.parametrize("build", [rich.living_steel, rich.flying_lead])
@pytest.mark.parametrize("seed", range(GAMES))
def test_campaign_played_at_random_can_always_be_restored(build, seed, monkeypatch):
    """For a longer search, set GAMES to how many to play."""
    rng = random.Random(seed)
    monkeypatch.setattr(random, "SystemRandom", lambda: rng)
    game = build()
    began = game.campaign.version
    for _ in range(STEPS):
        (any_refit if rng.random() < 0.04 else any_action)(game, rng)
        check(parse(dump(game.id)))
    assert game.campaign.version > began + STEPS // 4
    assert Restored(dump(game.id)).words() == game.words()
