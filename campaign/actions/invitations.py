import datetime

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from campaign import events, limits
from campaign.errors import Refusal
from campaign.log.change import Change, changing
from campaign.log.players import release_strays
from campaign.models import Invitation, Member, Side, User
from campaign.rights import Role

DAYS = 7


def invite(
    change: Change, role: str, side: Side, days: int = DAYS, *, single_use: bool = False
) -> Invitation:
    """One link serves a whole group of players, but only one co-GM."""
    now, kept = timezone.now(), Invitation.objects.filter(campaign=change.campaign)
    kept.filter(expires_at__lte=now).delete()
    if kept.count() >= limits.INVITATIONS:
        raise Refusal(f"A campaign can have at most {limits.INVITATIONS} open invitations.")
    invitation = Invitation.objects.create(
        campaign=change.campaign,
        role=role,
        side=side,
        single_use=single_use or role != Role.PLAYER,
        expires_at=now + datetime.timedelta(days),
    )
    change.log(events.INVITED, whom=str(invitation))
    return invitation


def withdraw(change: Change, invitations: QuerySet[Invitation]) -> None:
    for invitation in invitations.select_related("side").order_by("id"):
        change.log(events.INVITATION_WITHDRAWN, whom=str(invitation))
    invitations.update(expires_at=timezone.now())


def accept_invitation(user: User, code: str) -> Member:
    """A member stays as they are, unless it makes them a co-GM. A dead code raises Http404."""
    with changing(Invitation.with_code(code).campaign_id, user) as change:
        invitation = Invitation.with_code(code)
        members = Member.objects.filter(campaign=change.campaign)
        member = members.filter(user=user).first() or Member(user=user, active=False)
        member.campaign = change.campaign
        if member.active and not invitation.promotes(member):
            return member
        if not invitation.is_open:
            raise Http404
        if not member.active and members.filter(active=True).count() >= limits.MEMBERS:
            raise Refusal(f"A campaign can have at most {limits.MEMBERS} members.")
        _admit(change, member, invitation)
    return member


def _admit(change: Change, member: Member, invitation: Invitation) -> None:
    member.role, member.side, member.active = invitation.role, invitation.side, True
    member.save()
    release_strays(change)
    if member.is_gm:
        change.log(events.GM_APPOINTED, member=str(member))
    else:
        change.log(events.PLAYER_JOINED, member=str(member), side=member.side)
    if invitation.single_use:
        invitation.expires_at = timezone.now()
        invitation.save()
