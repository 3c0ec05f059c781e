from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from campaign.accounts import reset_link
from campaign.forms.accounts import ResetLink


class Command(BaseCommand):
    help = "Print a link with which a user can choose a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, username: str, **options: Any) -> str:
        form = ResetLink({"username": username})
        if not form.is_valid():
            raise CommandError(form.errors["username"][0])
        return reset_link(form.user)
