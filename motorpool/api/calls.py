"""Every call under /api/v1/."""

from collections.abc import Iterator
from typing import Any

from campaign.api import invitations, log, members
from campaign.api.actions import Action, Create, Edit, Form, makes
from campaign.api.calls import Call
from campaign.api.resources import ById, Resource
from campaign.api.serializers import Wholes
from campaign.forms.base import EditForm
from combat.api import battles, hits, library, odds, tables
from combat.models import Battle
from motorpool.api import campaigns, keeping, news
from motorpool.campaign_urls import ALL_ACTIONS
from motorpool.forms.campaigns import EditCampaign
from repairs.api import designs as revisions
from repairs.api import plans, spreadsheets, vehicles, workshop
from vehicles.api import designs, links, people
from vehicles.models import Person, Vehicle

# The modules with calls of their own.
BY_HAND = (campaigns, keeping, odds, battles, tables, plans, revisions, spreadsheets, designs, log)

RESOURCES: list[type[Resource]] = [
    members.Sides,
    members.Members,
    invitations.Invitations,
    links.Links,
    news.Webhooks,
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
LIBRARY: list[type[Resource]] = [library.LibraryDesigns, library.LibraryWeapons]

WHOLES: Wholes = {
    "dice": hits.Dice,
    "enemies": battles.enemies,
    "endings": battles.endings,
    "placements": revisions.placements,
}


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
    for resource in RESOURCES + LIBRARY:
        yield from resource.calls()
    for route, form in ALL_ACTIONS.items():
        yield action(form).call(route)
    yield log.list_log(LogFilters)
    for module in BY_HAND:
        yield from (value for value in vars(module).values() if isinstance(value, Call))
