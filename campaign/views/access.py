"""The way into every campaign page: who is asking, what they may see, whether there is news."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from campaign.models import Member, User
from campaign.models.campaign import stamp
from campaign.prepared import prepared
from campaign.rights import Right, Role

View = Callable[..., HttpResponseBase]

VIEW_AS = "view_as"  # session key: the id of the member whose eyes a GM is looking through


def from_htmx(request: HttpRequest) -> bool:
    return "HTTP_HX_REQUEST" in request.META


def last_seen(request: HttpRequest) -> str | None:
    """The stamp that a polling page was drawn at."""
    return request.META.get("HTTP_X_SEEN") if request.method == "GET" else None


def no_news() -> HttpResponse:
    # Not 304, which would make htmx swap the page.
    return HttpResponse(status=204)


def signed_in(view: View) -> View:
    """Pass the user to the view, and keep its answer out of caches."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            if from_htmx(request):
                return HttpResponseClientRefresh()
            return redirect_to_login(request.get_full_path())
        response = view(request, request.user, **kwargs)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return guarded


def private_address(view: View) -> View:
    """For a page whose address is a secret: keep it out of caches and search engines."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response = view(request, **kwargs)
        response["Cache-Control"], response["X-Robots-Tag"] = "no-store", "noindex, nofollow"
        return response

    return guarded


def _memberships(user_id: int, campaign_id: int) -> QuerySet[Member]:
    # Not campaign_id=, where an id too large for the database would be an error and not a miss.
    return Member.current().filter(user_id=user_id, campaign__id=campaign_id)


@prepared
def _with_campaign(user_id: int, campaign_id: int) -> QuerySet[Member]:
    return _memberships(user_id, campaign_id).select_related("campaign")


@prepared
def _versions(user_id: int, campaign_id: int) -> QuerySet[Member, tuple[int, bool]]:
    mine = _memberships(user_id, campaign_id)
    return mine.values_list("campaign__version", "campaign__forecast_due")


def membership(user: User, campaign_id: int) -> Member:
    for member in _with_campaign(user.pk, campaign_id):
        member.user = user
        return member
    raise Http404


def campaign_page(right: Right = Right.VIEW) -> Callable[[View], View]:
    """Pass the member to the view. An outsider gets a 404, and a poll with no news a 204."""

    def decorate(view: View) -> View:
        @signed_in
        @wraps(view)
        def guarded(
            request: HttpRequest, user: User, campaign_id: int, **kwargs: Any
        ) -> HttpResponseBase:
            if (seen := last_seen(request)) and seen == _stamp(user, campaign_id):
                return no_news()
            member = _viewing_as(request, membership(user, campaign_id))
            member.require(right)
            return view(request, member, **kwargs)

        return guarded

    return decorate


def _stamp(user: User, campaign_id: int) -> str | None:
    return next((stamp(*row) for row in _versions(user.pk, campaign_id)), None)


def _viewing_as(request: HttpRequest, member: Member) -> Member:
    if not (member.is_gm and (pk := request.session.get(VIEW_AS))):
        return member
    players = Member.current().filter(campaign=member.campaign, role=Role.PLAYER)
    if player := players.filter(pk=pk).select_related("user").first():
        player.campaign, player.viewed_by = member.campaign, member
    return player or member


def show(
    request: HttpRequest,
    member: Member,
    template: str,
    context: Mapping[str, Any] | None = None,
    status: int = 200,
) -> HttpResponse:
    frame = {"member": member, "campaign": member.campaign, "base": member.campaign.url}
    return render(request, template, {**frame, **(context or {})}, status=status)
