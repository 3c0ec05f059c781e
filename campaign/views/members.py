import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign.models import Invitation, Member, User
from campaign.rights import RIGHT_OVER, Right, Role
from campaign.views.access import VIEW_AS, campaign_page, membership, show, signed_in


@campaign_page()
def members(request: HttpRequest, member: Member) -> HttpResponse:
    listed = Member.listed_for(member).select_related("side")
    context = {
        "members": sorted(listed, key=lambda m: (Role.values.index(m.role), m.side_id)),
        "invitations": Invitation.listed_for(member),
        "managed": [role for role in (Role.GM, Role.PLAYER) if member.may(RIGHT_OVER[role])],
        "may_hand_on": member.may(Right.OWN),
        "may_leave": member.may(Right.LEAVE),
    }
    return show(request, member, "members/members.html", context)


@campaign_page(Right.RUN)
def invitation(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(Invitation.listed_for(member), pk=pk)
    return show(request, member, "members/invitation.html", {"invitation": found})


@require_POST
@signed_in
def view_as(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    """Look through the eyes of the player named by `member`; without it, stop."""
    member = membership(user, campaign_id)
    if not (pk := request.POST.get("member")):
        request.session.pop(VIEW_AS, None)
        return redirect(member.campaign)
    member.require(Right.RUN)
    if not re.fullmatch("[0-9]{1,18}", pk):
        raise Http404
    player = get_object_or_404(Member.listed_for(member), role=Role.PLAYER, pk=pk)
    request.session[VIEW_AS] = player.pk
    return redirect(member.campaign)
