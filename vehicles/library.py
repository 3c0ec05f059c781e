"""The starter designs that a new site's library is stocked with."""

import json
from importlib.resources import files
from typing import Any

from django.db import transaction

from campaign.log.recorder import Recorder
from campaign.models import Ruleset
from vehicles.actions.designs import store_designs
from vehicles.models import Design
from vehicles.rules.design import DesignSpec, from_json


def starter_designs(ruleset: str) -> list[DesignSpec]:
    text = (files("vehicles") / "starter_designs" / f"{ruleset}.json").read_text("utf-8")
    return [from_json(ruleset, data) for data in json.loads(text)]


@transaction.atomic
def stock_library(**signal: Any) -> None:
    """Runs after every `migrate`, but only an untouched library is stocked."""
    if not Design.objects.filter(campaign=None).exists():
        designs = [design for ruleset in Ruleset.values for design in starter_designs(ruleset)]
        store_designs(Recorder().save_all, None, designs)
        Design.library().update(starter=True)
