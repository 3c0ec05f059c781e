"""Import and export. The library's pages use the same steps, with no campaign."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_safe

from campaign.errors import Refusal
from campaign.log.change import AlreadyDone
from campaign.models import Campaign, Member
from campaign.rights import Right
from campaign.views.access import campaign_page, show
from campaign.views.actions import changing_as, form_key
from repairs import spreadsheets
from repairs.forms.spreadsheets import ImportForm, carried
from repairs.spreadsheets import Outdated, Report, Unimportable, Upload
from repairs.spreadsheets.display import sections

Draw = Callable[[str, dict[str, Any]], HttpResponse]
CarryOut = Callable[[Upload, str], Report]


@require_http_methods(["GET", "POST"])
@campaign_page(Right.RUN)
def page(request: HttpRequest, member: Member) -> HttpResponse:
    def draw(template: str, context: dict[str, Any]) -> HttpResponse:
        return show(request, member, template, context | {"frame": "campaign/base.html"})

    def carry_out(upload: Upload, fingerprint: str) -> Report:
        with changing_as(member, form_key(request, member.user)) as change:
            return spreadsheets.carry_out(upload, change, fingerprint)

    return import_steps(request, member.campaign, draw, carry_out, f"{member.campaign.url}log/")


@require_safe
@campaign_page(Right.RUN)
def download(request: HttpRequest, member: Member, kind: str, extension: str) -> HttpResponse:
    return exported(request, member.campaign, kind, extension)


def exported(
    request: HttpRequest, campaign: Campaign | None, kind: str, extension: str
) -> HttpResponse:
    template, only = "template" in request.GET, None if kind == "all" else kind
    try:
        content = spreadsheets.export(campaign, only, extension, template=template)
    except Refusal:
        raise Http404 from None
    owner = "template" if template else campaign or "library"
    name = slugify(f"{owner} {only or ''}", allow_unicode=True) or kind
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.{extension}")}
    return HttpResponse(content, spreadsheets.CONTENT_TYPES[extension], headers=headers)


def import_steps(
    request: HttpRequest, campaign: Campaign | None, draw: Draw, carry_out: CarryOut, after: str
) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    context: dict[str, Any] = {"form": form, "kinds": spreadsheets.kinds(campaign)}
    if not form.is_valid():
        return draw("repairs/spreadsheets.html", context)
    try:
        data, name = form.source()
        sheets = spreadsheets.read_sheets(data, name)
        choices = form.choices([sheet.name for sheet in sheets])
        upload = spreadsheets.parse(sheets, name, campaign, choices)
        if "import" in request.POST:
            report = carry_out(upload, request.POST["import"])
            messages.success(request, f"Imported {upload.name}: {report.summary}.")
            return redirect(after)
        report, refused = spreadsheets.preview(upload, campaign), False
    except AlreadyDone:
        messages.success(request, "That was already imported.")
        return redirect(after)
    except (Outdated, Unimportable) as refusal:
        report, refused = refusal.report, True
    except Refusal as refusal:
        form.add_error(None, refusal.message)
        return draw("repairs/spreadsheets.html", context)
    everything = "everything" in request.POST
    shown = sections(report, choices, everything=everything)
    context |= {"name": name, "data": carried(data), "report": report, "sections": shown}
    leavable = any(section.faulty for section in shown)
    flags = {"refused": refused, "everything": everything, "leavable": leavable}
    return draw("repairs/import.html", context | flags)
