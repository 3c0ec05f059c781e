"""Downloading an archive, restoring one, and bringing a deleted campaign back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.errors import Refusal
from campaign.log.change import AlreadyDone, changing, request_key
from campaign.models import Campaign, Member, User
from campaign.models.campaign import campaign_url
from campaign.rights import Right
from campaign.views.access import campaign_page, show, signed_in
from motorpool.actions import deletion
from motorpool.archive.dump import dump, file_name
from motorpool.archive.restore import restore
from motorpool.forms.keeping import RestoreArchive


@require_safe
@campaign_page(Right.RUN)
def archive(request: HttpRequest, member: Member) -> HttpResponse:
    return show(request, member, "motorpool/archive.html", {"owner": member.may(Right.OWN)})


@require_safe
@campaign_page(Right.RUN)
def download(request: HttpRequest, member: Member) -> HttpResponse:
    return archive_response(member.campaign)


def archive_response(campaign: Campaign) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=file_name(campaign))
    headers = {"Content-Disposition": disposition}
    return HttpResponse(dump(campaign.pk), "application/json", headers=headers)


@require_http_methods(["GET", "POST"])
@signed_in
def restore_archive(request: HttpRequest, user: User) -> HttpResponse:
    form = (
        RestoreArchive(request.POST, request.FILES)
        if request.method == "POST"
        else RestoreArchive()
    )
    if form.is_valid():
        file, once = form.cleaned_data["archive"], request.POST.get("key")
        key = request_key(user, request.path, once, file.name, str(file.size)) if once else None
        try:
            campaign = restore(user, file.read(), key).campaign
        except AlreadyDone as done:
            return redirect(done.entry.campaign)
        except Refusal as refusal:
            form.add_error("archive", refusal.message)
        else:
            messages.success(request, f"{campaign} is restored. Invite its players from Members.")
            return redirect(campaign)
    return render(request, "motorpool/restore.html", {"form": form})


@require_POST
@signed_in
def bring_back(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    if Member.current().filter(user=user, campaign__id=campaign_id).exists():
        return redirect(campaign_url(campaign_id))  # a second press
    get_object_or_404(deletion.reversible(user), campaign__id=campaign_id)
    try:
        with changing(campaign_id, user) as change:
            deletion.bring_back(change, user)
    except Refusal as refusal:
        messages.info(request, refusal.message)
        return redirect("/")
    messages.success(request, f"{change.campaign} is back. Its clock is stopped.")
    return redirect(change.campaign)
