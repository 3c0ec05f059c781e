"""Every call under /api/v1/."""

from collections.abc import Iterator
from typing import Any

from campaign.api import log, members
from campaign.api.actions import Action, Create, Edit, Form, makes
from campaign.api.calls import Call
from campaign.api.resources import ById, Resource
from campaign.api.serializers import Wholes
from campaign.forms.base import EditForm
from combat.api import battles, hits, odds
from combat.models import Battle
from motorpool.api import campaigns
from motorpool.campaign_urls import ALL_ACTIONS
from motorpool.forms.campaigns import EditCampaign
from repairs.api import vehicles, workshop
from vehicles.api import designs, people
from vehicles.models import Person, Vehicle

RESOURCES: list[type[Resource]] = [
    members.Sides,
    members.Members,
    designs.Designs,
    workshop.Systems,
    vehicles.Vehicles,
    people.People,
    battles.Weapons,
    battles.Battles,
    battles.Questions,
    workshop.Jobs,
    workshop.Stocks,
    workshop.Orders,
    workshop.GameSessions,
]

WHOLES: Wholes = {"dice": hits.Dice, "enemies": battles.enemies, "endings": battles.endings}


class LogFilters(log.LogFilters):
    vehicle = ById(Vehicle, "vehicle_id")
    person = ById(Person, "person_id")
    battle = ById(Battle, "battle_id")


def action(form: type[Form]) -> Action:
    """What `perform` returns decides the answer."""
    made = makes(form)
    if made == dict[str, Any]:
        return hits.Hit(form, WHOLES)
    shown = {resource.model: resource for resource in RESOURCES}
    if issubclass(form, EditForm) and form.model in shown:
        return Edit(form, shown[form.model], WHOLES)
    if made in shown:
        return Create(form, shown[made], WHOLES)
    return (campaigns.EditSettings if form is EditCampaign else Action)(form, WHOLES)


def calls() -> Iterator[Call]:
    yield from (campaigns.list_campaigns, campaigns.add_campaign, campaigns.get_campaign)
    for resource in RESOURCES:
        yield from resource.calls()
    yield from (log.list_log(LogFilters), log.get_log_entry)
    for route, form in ALL_ACTIONS.items():
        yield action(form).call(route)
    yield from (designs.add_design, odds.get_odds)
