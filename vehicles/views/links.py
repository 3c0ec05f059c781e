"""Secret links: the GM's list of them, and what they show to people with no account."""

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaign.models import Member
from campaign.rights import Right
from campaign.views.access import campaign_page, last_seen, no_news, private_address, show
from vehicles.models import SecretLink, Vehicle
from vehicles.views.roster import roster_context
from vehicles.views.sheet import sheet_context


@campaign_page(Right.RUN)
def links(request: HttpRequest, member: Member) -> HttpResponse:
    return show(request, member, "links/links.html", {"links": SecretLink.listed_for(member)})


@campaign_page(Right.RUN)
def link(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(SecretLink.listed_for(member), pk=pk)
    return show(request, member, "links/link.html", {"link": found})


@require_safe
@private_address
def shared(request: HttpRequest, secret: str, pk: int | None = None) -> HttpResponse:
    # The same page for all, and so one with no forms, which no-referrer would make fail CSRF.
    request.user = AnonymousUser()
    try:
        response = _shared(request, secret, pk)
    except Http404:
        response = render(request, "links/dead.html", status=404)
    response["Referrer-Policy"] = "no-referrer"
    return response


def _shared(request: HttpRequest, secret: str, pk: int | None) -> HttpResponse:
    live = SecretLink.objects.filter(campaign__deleted_at=None).select_related("campaign")
    link = get_object_or_404(live, secret=secret)
    if link.vehicle_id and pk is not None:
        raise Http404
    if last_seen(request) == link.campaign.stamp:
        return no_news()
    viewer, frame = link.viewer, {"read_only": True, "link_base": link.path}
    if (vehicle_id := link.vehicle_id or pk) is None:
        return show(request, viewer, "links/roster.html", roster_context(request, viewer) | frame)
    vehicle = get_object_or_404(Vehicle.listed_for(viewer), pk=vehicle_id)
    context = sheet_context(viewer, vehicle) | frame | {"on_roster": pk is not None}
    return show(request, viewer, "links/sheet.html", context)
