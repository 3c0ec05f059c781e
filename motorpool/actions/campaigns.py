import datetime

from django.db import transaction

from campaign import events
from campaign.log.change import Change, changing, refuse_repeat
from campaign.models import Campaign, Member, Side, User
from campaign.rights import Role
from combat.models import LibraryTable, Weapon
from repairs.actions.parts import set_stock
from repairs.rules.tables import Part
from vehicles.actions.designs import store_designs
from vehicles.actions.people import add_people
from vehicles.library import starter_designs
from vehicles.models import Design, Person
from vehicles.queries.designs import specs

STARTER_SPARES = 6
TRAINED_MECHANIC = 2


@transaction.atomic
def create_campaign(
    owner: User,
    name: str,
    ruleset: str,
    date: datetime.date,
    *,
    starter: bool = False,
    as_shipped: bool = False,
    key: str | None = None,
) -> Member:
    """With two sides, and its own copy of the library's starter designs, weapons and tables.

    `as_shipped` passes over the library, for a sample that counts on the stand-in figures.
    """
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)  # no campaign to lock yet
    refuse_repeat(key)
    tables = {} if as_shipped else LibraryTable.of_game(ruleset)
    campaign = Campaign.objects.create(name=name, ruleset=ruleset, date=date, tables=tables)
    with changing(campaign.pk, owner, key) as change:
        campaign, change.undoable = change.campaign, False
        change.log(events.CREATED, name=name)
        party = Side(campaign=campaign, name="The party")
        change.save(party, Side(campaign=campaign, name="Opposition", opposition=True))
        if as_shipped:
            store_designs(change.save_all, campaign, starter_designs(ruleset))
        else:
            _copy_library(change)
        if starter:
            add_people(change, [Person(name="Mechanic", side=party, repair_skill=TRAINED_MECHANIC)])
            set_stock(change, party, Part.SPARES, None, STARTER_SPARES)
    return Member.objects.create(campaign=campaign, user=owner, role=Role.OWNER, side=party)


def _copy_library(change: Change) -> None:
    campaign, ruleset = change.campaign, change.campaign.ruleset
    designs = specs(design__in=Design.library().filter(starter=True, ruleset=ruleset))
    store_designs(change.save_all, campaign, list(designs.values()))
    weapons = Weapon.library().filter(ruleset=ruleset).values("name", "projectile", "pen", "ap")
    change.save_all(Weapon(campaign=campaign, ruleset=ruleset, **row) for row in weapons)
