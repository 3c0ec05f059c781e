import re
from argparse import ArgumentTypeError
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from campaign import limits
from campaign.errors import Refusal
from campaign.log.change import changing
from campaign.models import Campaign
from campaign.words import count
from motorpool.management.places import KINDS, add_place, find_campaign
from repairs import spreadsheets
from repairs.spreadsheets import Choices, Effect, Report, Unimportable, Upload

ACTOR = "The command line"


class Command(BaseCommand):
    help = "Import designs, vehicles, people or stock from CSV or XLSX."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        add_place(parser)
        parser.add_argument("--dry-run", action="store_true", help="only say what it would do")
        parser.add_argument("--kind", help=f"if the headings do not tell: {KINDS}")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            type=_mapping,
            metavar="THEIRS=OURS",
            help="read a column, given by heading or letter, as one of ours; = - ignores it",
        )
        parser.add_argument(
            "--leave-out",
            action="append",
            default=[],
            metavar="ROW",
            help="a row's number; in a workbook, like People!7",
        )

    def handle(self, file: Path, dry_run: bool, **options: Any) -> str:
        campaign = find_campaign(options["campaign"])
        try:
            upload = _upload(file, campaign, options)
            report = spreadsheets.preview(upload, campaign) if dry_run else _run(upload, campaign)
        except Unimportable as refusal:
            report = refusal.report
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        for notice in _passed_over(report):
            self.stderr.write(_printable(notice))
        if report.faults:
            heading = f"Nothing was imported: {count(len(report.faults), 'fault')}."
            raise CommandError("\n".join([heading, *(_printable(str(f)) for f in report.faults)]))
        verdict = f"{'Would import' if dry_run else 'Imported'}: {report.summary}."
        said = "\n".join([*map(_printable, _doings(report)), verdict])
        # The import is done by now, so a name that the console cannot show must not fail it.
        encoding = self.stdout.encoding or "utf-8"
        return said.encode(encoding, "backslashreplace").decode(encoding)


def _mapping(text: str) -> tuple[str, str]:
    theirs, _, ours = text.rpartition("=")
    if not (theirs and ours):
        raise ArgumentTypeError(f"write {text} like Callsign=Vehicle")
    return theirs, ours.strip()


def _upload(file: Path, campaign: Campaign | None, options: dict[str, Any]) -> Upload:
    with file.open("rb") as source:
        sheets = spreadsheets.read_sheets(source.read(limits.SHEET_BYTES + 1), file.name)
    kinds = {"": options["kind"]} if options["kind"] else {}
    choices = Choices(kinds, dict(options["column"]), set(options["leave_out"]))
    upload = spreadsheets.parse(sheets, file.name, campaign, choices)
    left_out = {
        name
        for table in upload.tables
        for row in table.left_out
        for name in (str(row.number), f"{table.name}!{row.number}")
    }
    # A slip of the finger must not import the row that it meant to keep out.
    if any(table.rows for table in upload.tables) and (lost := {*choices.leave_out} - left_out):
        raise Refusal(f"There is no row {min(lost)} to leave out.")
    return upload


def _run(upload: Upload, campaign: Campaign | None) -> Report:
    if campaign is None:
        return spreadsheets.carry_out(upload, None)
    with changing(campaign.pk, None) as change:
        change.entry.actor_name = ACTOR
        return spreadsheets.carry_out(upload, change)


def _passed_over(report: Report) -> Iterator[str]:
    for table in report.tables:
        if not (table.layout or table.faults):
            yield f"{table.name}: the sheet is not read."
        for heading in table.unread:
            yield f"{table.name}: column {heading} is not read. --column can say what it is."


def _doings(report: Report) -> Iterator[str]:
    for side in report.new_sides:
        yield f"New side: {side}"
    for outcome in report.outcomes:
        if outcome.effect != Effect.UNCHANGED:
            yield f"{outcome.effect.capitalize()}: {outcome.name}"
            yield from (f"    {detail}" for detail in outcome.details)


def _printable(text: str) -> str:
    """A cell must not be able to steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda found: ascii(found[0])[1:-1], text)
