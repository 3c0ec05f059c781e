import datetime

from django.db import transaction

from campaign import events
from campaign.log.change import changing, refuse_repeat
from campaign.models import Campaign, Member, Side, User
from campaign.rights import Role
from combat.models import LibraryTable, Weapon
from repairs.actions.parts import set_stock
from repairs.rules.tables import Part
from vehicles.actions.designs import store_designs
from vehicles.actions.people import add_people
from vehicles.models import Person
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
    key: str | None = None,
) -> Member:
    """With two sides, and its own copy of the library's starter designs, weapons and tables."""
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)  # no campaign to lock yet
    refuse_repeat(key)
    tables = LibraryTable.of_game(ruleset)
    campaign = Campaign.objects.create(name=name, ruleset=ruleset, date=date, tables=tables)
    with changing(campaign.pk, owner, key) as change:
        campaign, change.undoable = change.campaign, False
        change.log(events.CREATED, name=name)
        party = Side(campaign=campaign, name="The party")
        change.save(party, Side(campaign=campaign, name="Opposition", opposition=True))

        library = specs(
            design__campaign=None,
            design__starter=True,
            design__removed=False,
            design__ruleset=ruleset,
        )
        store_designs(change.save_all, campaign, list(library.values()))
        weapons = Weapon.library().filter(ruleset=ruleset).values("name", "projectile", "pen", "ap")
        change.save_all(Weapon(campaign=campaign, ruleset=ruleset, **row) for row in weapons)

        if starter:
            add_people(change, [Person(name="Mechanic", side=party, repair_skill=TRAINED_MECHANIC)])
            set_stock(change, party, Part.SPARES, None, STARTER_SPARES)
    return Member.objects.create(campaign=campaign, user=owner, role=Role.OWNER, side=party)
