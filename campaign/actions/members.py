from campaign import events
from campaign.actions.invitations import withdraw
from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.log.players import release_strays
from campaign.models import Invitation, Member, Side
from campaign.rights import WHY_NOT, Right, Role


def change_member(change: Change, member: Member, role: str, side: Side) -> None:
    """Give a member another role, or a player another side."""
    _refuse_owner(member)
    was_gm, was_side_id = member.is_gm, member.side_id
    member.role, member.side = role, side
    if member.is_gm and not was_gm:
        change.log(events.GM_APPOINTED, member=str(member))
    elif not member.is_gm and (was_gm or side.pk != was_side_id):
        change.log(events.PLAYER_PLACED, member=str(member), side=side)
    else:
        return
    if was_gm:
        withdraw(change, Invitation.open_in(change.campaign))  # they have seen the links
    member.save()
    release_strays(change)


def remove_member(change: Change, member: Member, *, by_choice: bool = False) -> None:
    _refuse_owner(member)
    kind = events.MEMBER_LEFT if by_choice else events.MEMBER_REMOVED
    change.log(kind, member=str(member), **({} if member.is_gm else {"side": member.side}))
    # Or they could come straight back by a link that they hold, under any name.
    invitations = Invitation.open_in(change.campaign)
    if member.is_gm:
        withdraw(change, invitations)
    elif not by_choice:
        withdraw(change, invitations.filter(role=Role.PLAYER))
    # On the party's side, so that they never keep another side from being undone.
    member.active, member.role, member.side = False, Role.PLAYER, Side.party(change.campaign)
    member.save()
    release_strays(change)


def hand_on(change: Change, heir: Member) -> None:
    """The old owner stays as a co-GM."""
    if heir.role == Role.OWNER:
        raise Refusal(f"{heir} already owns the campaign.")
    Member.objects.filter(campaign=change.campaign, role=Role.OWNER).update(role=Role.GM)
    heir.role = Role.OWNER
    heir.save()
    release_strays(change)
    change.log(events.HANDED_ON, member=str(heir))


def _refuse_owner(member: Member) -> None:
    if member.role == Role.OWNER:
        raise Refusal(WHY_NOT[Right.LEAVE])
