from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from motorpool.hosting import backups


class Command(BaseCommand):
    help = "Bring back a backup, once the site is stopped. What it replaces is saved first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("backup", type=Path, help="a file made by `motorpool backup`")

    def handle(self, backup: Path, **options: Any) -> None:
        if displaced := backups.restore(backup):
            self.stdout.write(f"Saved the site as it was in {displaced}")
        self.stdout.write(f"Restored {backup}. Start the site with `motorpool serve`.")
