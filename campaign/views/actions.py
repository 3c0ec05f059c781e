"""The one view behind every action form: in a dialog with htmx, as a page without."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from campaign.errors import Refusal
from campaign.forms.base import ActionForm
from campaign.log.change import AlreadyDone, Change, changing, request_key
from campaign.log.reading import line
from campaign.models import Member, User
from campaign.templatetags.site import told
from campaign.views.access import View, campaign_page, from_htmx, membership, show
from campaign.words import count

TOLD = 4  # events in a toast

Actions = Mapping[str, type[ActionForm[Any]]]


def action_paths(actions: Actions) -> list[URLPattern]:
    return [path(route, action_view(form), name=form.__name__) for route, form in actions.items()]


@contextmanager
def changing_as(member: Member, key: str | None = None) -> Iterator[Change]:
    """The write path, for a request. The member's campaign becomes the locked one."""
    if member.viewed_by:
        raise PermissionDenied(f"You are viewing as {member}. Go back to your own view first.")
    with changing(member.campaign_id, member.user, key) as change:
        if change.campaign.version != member.campaign.version:
            # What got in first may have taken this member's rights away.
            now = membership(member.user, member.campaign_id)
            member.role, member.side_id = now.role, now.side_id
        member.campaign = change.campaign
        yield change


def form_key(request: HttpRequest, user: User) -> str | None:
    """The same for two submissions of one form, drawn once and filled in the same way."""
    if not request.POST.get("key"):
        return None
    return request_key(user, request.path, request.POST.urlencode())


def action_view(form_class: type[ActionForm[Any]]) -> View:
    @require_http_methods(["GET", "POST"])
    @campaign_page()
    def view(request: HttpRequest, member: Member, pk: int | None = None) -> HttpResponse:
        if request.method == "GET":
            form = form_class(member, form_class.find(member, pk), initial=request.GET.dict())
            return ask(request, form)
        try:
            with changing_as(member, form_key(request, member.user)) as change:
                form = form_class(member, form_class.find(member, pk), request.POST)
                result = form.perform(change) if (valid := form.is_valid()) else None
        except AlreadyDone:
            return done(request, member, "That was already recorded.")
        except Refusal as refusal:
            # Drawn afresh: the refused action may have edited the rows that the form holds.
            member.campaign.refresh_from_db()
            form = form_class(member, form_class.find(member, pk), request.POST)
            form.refuse(refusal)
            return ask(request, form)
        if not valid:
            return ask(request, form)
        return done(request, member, summary(change, form), form.destination(result))

    return view


def ask(request: HttpRequest, form: ActionForm[Any]) -> HttpResponse:
    frame = "forms/dialog.html" if from_htmx(request) else "forms/page.html"
    context = {"form": form, "frame": frame, "back": _back(request, form.member)}
    return show(request, form.member, form.page, context)


def summary(change: Change, form: ActionForm[Any]) -> str:
    if not change.events:
        return "Nothing changed."
    if not form.member.is_gm:
        return "Done."  # the events may name what a player cannot see
    events = change.events[: TOLD if form.shows_working else 1]
    lines = [line(event.pk, event.date, event.kind, event.data) for event in events]
    if not form.shows_working:
        return lines[0].words
    if not (more := len(change.events[TOLD:])):
        return told(lines)
    # Only the first round's working, or a burst would fill the screen.
    lines[1:] = [later._replace(working=()) for later in lines[1:]]
    return format_html("{}<small>And {} in the log.</small>", told(lines), count(more, "more line"))


def done(request: HttpRequest, member: Member, said: str, go: str | None = None) -> HttpResponse:
    if from_htmx(request) and not go:
        response = render(request, "parts/toast.html", {"message": said})
        response["HX-Retarget"], response["HX-Trigger"] = "#toasts", "done"
        return response
    messages.success(request, said)
    go = go or _back(request, member)
    return HttpResponseClientRedirect(go) if from_htmx(request) else redirect(go)


def _back(request: HttpRequest, member: Member) -> str:
    back = request.POST.get("back") or request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(back, {request.get_host()})
    return back if ours and back.startswith(("/", "http")) else member.campaign.url
