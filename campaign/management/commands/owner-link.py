from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.accounts import owner_link


class Command(BaseCommand):
    help = "Print the one-time link that creates the site's owner."

    def handle(self, **options: Any) -> str:
        if link := owner_link():
            return link
        raise CommandError("The site has an owner. For a lost password: reset-link USERNAME")
