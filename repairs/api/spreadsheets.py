from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from campaign import limits
from campaign.api.calls import C, call
from campaign.api.serializers import LONGEST_LIST, Strict, valid
from campaign.api.writing import once
from campaign.errors import Refusal
from campaign.models import Member
from campaign.rights import Right
from campaign.views.actions import changing_as
from repairs import spreadsheets
from repairs.spreadsheets import Choices, Effect, Report, Unimportable, Upload

KINDS = ["designs", "vehicles", "people", "stock"]


class Export(Strict):
    kind = s.ChoiceField(KINDS, required=False, help_text="Without it, a workbook of them all.")
    type = s.ChoiceField(list(spreadsheets.CONTENT_TYPES), default="xlsx")
    template = s.BooleanField(default=False, help_text="Only the headings.")


FILES = {
    (200, media_type.partition(";")[0]): OpenApiTypes.BINARY
    for media_type in spreadsheets.CONTENT_TYPES.values()
}


@call("GET", f"{C}spreadsheets/export/", FILES, query=[Export], right=Right.RUN)
def export_spreadsheet(request: Request, member: Member) -> HttpResponse:
    """Designs, vehicles, people or stock, as a file that imports back equal."""
    asked = valid(Export, request.query_params)
    kind, extension = asked.get("kind"), asked["type"]
    content = spreadsheets.export(member.campaign, kind, extension, template=asked["template"])
    return HttpResponse(content, spreadsheets.CONTENT_TYPES[extension])


def _texts(about: str, child: s.CharField) -> s.ListField:
    return s.ListField(child=child, max_length=LONGEST_LIST, required=False, help_text=about)


class Import(Strict):
    file = s.FileField(help_text="CSV or XLSX.")
    dry_run = s.BooleanField(default=False, help_text="Only say what it would do.")
    fingerprint = s.CharField(required=False, help_text="A dry run's: do only what that showed.")
    kind = s.ChoiceField(KINDS, required=False, help_text="If the headings do not tell.")
    column = _texts(
        "Read a column as one of ours: `Callsign=Name`.",
        s.RegexField("^.+=.+$", max_length=2 * limits.NAME),
    )
    leave_out = _texts("A row's number; in a workbook, `People!7`.", s.CharField())


class Outcome(TypedDict):
    name: str
    effect: Effect
    details: list[str]


class ImportReport(TypedDict):
    """`unread` names the sheets and columns that were passed over. A dry run has no `entry`."""

    entry: NotRequired[int | None]
    summary: str
    faults: list[str]
    outcomes: list[Outcome]
    new_sides: list[str]
    unread: list[str]
    fingerprint: str


@call(
    "POST",
    f"{C}spreadsheets/import/",
    ImportReport,
    takes={"multipart/form-data": Import},
    right=Right.RUN,
    view={"parser_classes": [MultiPartParser]},
)
def import_spreadsheet(request: Request, member: Member) -> Any:
    """Import a file, all or nothing. Its faults are a 400, unless it is a dry run."""
    asked = valid(Import, request.data)
    file = asked.pop("file")
    try:
        spreadsheets.check_size(file.size)
        upload = _upload(data := file.read(), file.name, member, asked)
    except Refusal as refusal:
        raise Refusal(refusal.message, "file") from None
    if asked["dry_run"]:
        return _report(spreadsheets.preview(upload, member.campaign))

    def act(key: str | None) -> ImportReport:
        with changing_as(member, key) as change:
            report = spreadsheets.carry_out(upload, change, asked.get("fingerprint"))
        return {**_report(report), "entry": change.entry.pk}

    try:
        return once(request, member, repr(asked).encode() + data, act)
    except Unimportable as refusal:
        raise s.ValidationError({"file": [*map(str, refusal.report.faults)]}) from None


def _upload(data: bytes, name: str, member: Member, asked: Mapping[str, Any]) -> Upload:
    kinds = {"": asked["kind"]} if asked.get("kind") else {}
    columns = dict(pair.rsplit("=", 1) for pair in asked.get("column", ()))
    choices = Choices(kinds, columns, set(asked.get("leave_out", ())))
    return spreadsheets.parse(spreadsheets.read_sheets(data, name), name, member.campaign, choices)


def _report(report: Report) -> ImportReport:
    skipped = [table.name for table in report.tables if not (table.layout or table.faults)]
    return {
        "summary": report.summary,
        "faults": [str(fault) for fault in report.faults],
        "outcomes": [
            {"name": one.name, "effect": one.effect, "details": one.details}
            for one in report.outcomes
        ],
        "new_sides": report.new_sides,
        "unread": skipped + [f"{t.name}: {heading}" for t in report.tables for heading in t.unread],
        "fingerprint": report.fingerprint,
    }
