"""The page on which a design is keyed in."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from campaign.errors import Refusal
from campaign.log.change import AlreadyDone, Change
from campaign.models import Member
from campaign.rights import Right
from campaign.views.access import campaign_page, from_htmx, show
from campaign.views.actions import changing_as, form_key
from repairs.actions.designs import refuse_taken_name, update_design
from repairs.forms import placements
from vehicles.actions.designs import add_designs
from vehicles.diagram import draw
from vehicles.forms.design import DesignForm, design_form
from vehicles.models import Design, Vehicle
from vehicles.queries.designs import spec
from vehicles.rules.checks import runs
from vehicles.rules.design import LIVING_STEEL
from vehicles.rules.refit import Placements


@require_http_methods(["GET", "POST"])
@campaign_page(Right.RUN)
def editor(request: HttpRequest, member: Member, pk: int | None = None) -> HttpResponse:
    def opened() -> tuple[Design | None, DesignForm]:
        design = None if pk is None else get_object_or_404(Design.listed_for(member), pk=pk)
        return design, form_for(request, member.campaign.ruleset, design)

    asked, placed = [], placements.read(placements.gather(request.POST))
    if request.method == "GET" or from_htmx(request):
        design, form = opened()
    else:
        try:
            with changing_as(member, form_key(request, member.user)) as change:
                design, form = opened()
                if form.is_valid():
                    _save(change, design, form, placed)
                    return saved(request, member.campaign.url, form, changed=bool(change.events))
        except AlreadyDone:
            return redirect(f"{member.campaign.url}designs/")
        except Refusal as refusal:
            form.refuse(refusal)
            asked = placements.questions(refusal, placed)
    if from_htmx(request):
        return preview(request, form)
    in_use = Vehicle.objects.filter(design=design, removed=False).count() if design else 0
    context = page_context(form) | {"frame": "campaign/base.html", "in_use": in_use, "asked": asked}
    return show(request, member, "designs/editor.html", context)


def _save(change: Change, design: Design | None, form: DesignForm, placed: Placements) -> None:
    if design:
        form.refuse_if_stale()
        update_design(change, design, form.spec, placed)
    else:
        refuse_taken_name(change.campaign, form.spec)
        add_designs(change, [form.spec])


def form_for(request: HttpRequest, ruleset: str, design: Design | None) -> DesignForm:
    data = request.POST if request.method == "POST" else None
    return design_form(ruleset, spec(design.pk) if design else None, data)


def page_context(form: DesignForm) -> dict[str, Any]:
    design = form.spec
    strip = [
        {"x": low, "width": high - low + 1, "middle": (low + high + 1) / 2, "systems": systems}
        for low, high, systems in (runs(design) if design.ruleset == LIVING_STEEL else ())
    ]
    return {"form": form, "design": design, "diagram": draw(design), "strip": strip}


def preview(request: HttpRequest, form: DesignForm) -> HttpResponse:
    """The diagram and the faults, for what has been typed so far. Nothing is saved."""
    return render(request, "designs/preview.html", page_context(form))


def saved(request: HttpRequest, base: str, form: DesignForm, *, changed: bool) -> HttpResponse:
    messages.success(request, f"{form.spec.name} is saved." if changed else "Nothing changed.")
    game = f"?game={form.ruleset}" if base == "/library/" else ""
    return redirect(f"{base}designs/{'new/' if 'another' in request.POST else ''}{game}")
