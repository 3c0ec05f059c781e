"""What `import` and `export` share: saying which campaign, or the library."""

from django.core.management import CommandError, CommandParser
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.models import Campaign

KINDS = "designs, vehicles, people or stock; in the library, living_steel or flying_lead"


def add_place(parser: CommandParser) -> None:
    place = parser.add_mutually_exclusive_group(required=True)
    place.add_argument("--campaign", help="its name, or the number in its address")
    place.add_argument("--library", action="store_true", help="the site's library of designs")


def find_campaign(wanted: str | None) -> Campaign | None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("The database is not ready. Run `motorpool serve` once first.")
    if wanted is None:
        return None
    campaigns = Campaign.objects.filter(deleted_at=None).order_by("id")
    names = dict(campaigns.values_list("id", "name"))
    found = [pk for pk in names if str(pk) == wanted] or [
        pk for pk, name in names.items() if name.casefold() == wanted.casefold()
    ]
    if len(found) == 1:
        return campaigns.get(pk=found[0])
    cause = f"{'Several campaigns are' if found else 'No campaign is'} called {wanted}."
    listing = [f"  {pk}  {names[pk]}" for pk in found or list(names)[:20]]
    raise CommandError("\n".join([cause, *listing]))
