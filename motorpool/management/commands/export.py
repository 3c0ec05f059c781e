from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from campaign.errors import Refusal
from motorpool.management.places import KINDS, add_place, find_campaign
from repairs import spreadsheets


class Command(BaseCommand):
    help = "Export designs, vehicles, people or stock as CSV or XLSX."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, ending in .csv or .xlsx")
        add_place(parser)
        parser.add_argument("--kind", help=f"{KINDS} (default, for XLSX: all)")
        parser.add_argument("--template", action="store_true", help="only the headings")

    def handle(self, file: Path, kind: str | None, template: bool, **options: Any) -> str:
        campaign, extension = find_campaign(options["campaign"]), file.suffix[1:].lower()
        try:
            content = spreadsheets.export(campaign, kind, extension, template=template)
            with file.open("xb") as target:
                target.write(content)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        return f"Saved {file}"
