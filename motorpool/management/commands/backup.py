from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from motorpool.hosting import backups


class Command(BaseCommand):
    help = "Save the whole site in one file, even while it runs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "to",
            nargs="?",
            type=Path,
            help="a new file, or a folder (default: backups in the data folder)",
        )

    def handle(self, to: Path | None, **options: Any) -> str:
        target = backups.new_path("motorpool", to) if to is None or to.is_dir() else to
        return f"Saved the site in {backups.back_up(target)}"
