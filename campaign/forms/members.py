from typing import Any

from django import forms

from campaign import limits
from campaign.actions import invitations, members
from campaign.forms.base import ActionForm, EditForm
from campaign.forms.fields import Number, RowField, Switch
from campaign.log.change import Change
from campaign.models import Campaign, Invitation, Member, Side
from campaign.rights import RIGHT_OVER, Right, Role

ROLES = [(role.value, role.label) for role in (Role.PLAYER, Role.GM)]


def offer_roles(form: ActionForm[Any]) -> None:
    """Only what the member may grant. Asking for more is forbidden, rather than bad input."""
    if not form.is_bound and not form.member.may(RIGHT_OVER[Role.GM]):
        form.fields["role"].widget = forms.HiddenInput()


class Invite(ActionForm[Campaign]):
    """Make an invitation, whose `code` lets people join. Only the owner may invite a co-GM."""

    title = "Invite"
    submit = "Make the link"

    role = forms.ChoiceField(choices=ROLES, initial=Role.PLAYER)
    side = RowField(Side, required=False, help_text="A player sees only their own side.")
    days = Number(
        1, limits.INVITATION_DAYS, label="Days it lasts", initial=invitations.DAYS, required=False
    )
    single_use = Switch(
        "For one person only",
        help_text="Otherwise one link serves the whole group. A co-GM's always works once.",
    )

    def prepare(self) -> None:
        offer_roles(self)

    def perform(self, change: Change) -> Invitation:
        asked = self.cleaned_data
        self.member.require(RIGHT_OVER[asked["role"]])
        return invitations.invite(
            change,
            asked["role"],
            asked["side"] or Side.party(self.campaign),
            asked["days"] or invitations.DAYS,
            single_use=asked["single_use"],
        )

    def destination(self, result: Invitation) -> str:
        return result.url


class WithdrawInvitation(ActionForm[Invitation]):
    """Stop an invitation from working. Those who have joined by it stay."""

    model = Invitation
    title = "Withdraw the invitation for {target}"
    explanation = "The link stops working. Those who have joined by it stay."
    submit = "Withdraw"
    danger = True

    def perform(self, change: Change) -> None:
        invitations.withdraw(change, Invitation.objects.filter(pk=self.target.pk))

    def destination(self, result: None) -> str:
        return f"{self.campaign.url}members/"


class OverMember(ActionForm[Any]):
    """The right that it takes depends on the target's role."""

    model = Member

    @classmethod
    def find(cls, member: Member, pk: int | None) -> Any:
        target = super().find(member, pk)
        member.require(RIGHT_OVER[target.role])
        return target


class EditMember(OverMember, EditForm[Any]):
    """Change a member's role or side. They lose the vehicles and people that were theirs."""

    title = "Change {target}'s place"
    explanation = "A player who changes side or role gives up their vehicles and people."

    role = forms.ChoiceField(choices=ROLES)
    side = RowField(Side, help_text="A player sees only their own side. A co-GM sees them all.")

    def prepare(self) -> None:
        offer_roles(self)

    def perform(self, change: Change) -> None:
        place = {"role": self.target.role, "side": self.target.side} | self.changes
        self.member.require(RIGHT_OVER[place["role"]])
        members.change_member(change, self.target, **place)


class RemoveMember(OverMember):
    """Remove a member, and withdraw the open invitations by which they could come back."""

    title = "Remove {target}"
    explanation = (
        "Their vehicles and people stay, with no player. "
        "Open invitations that they could come back by are withdrawn."
    )
    submit = "Remove"
    danger = True

    def perform(self, change: Change) -> None:
        members.remove_member(change, self.target)


class HandOn(ActionForm[Member]):
    """Make another member the owner. The caller stays as a co-GM."""

    model = Member
    right = Right.OWN
    title = "Hand the campaign on to {target}"
    explanation = "They become its owner and see everything. You stay as a co-GM."
    submit = "Hand it on"
    danger = True

    def perform(self, change: Change) -> None:
        members.hand_on(change, self.target)


class Leave(ActionForm[Campaign]):
    """Leave the campaign. Its owner must hand it on first."""

    right = Right.LEAVE
    title = "Leave {target}"
    explanation = "Your vehicles and people stay behind. You need an invitation to come back."
    submit = "Leave"
    danger = True

    def perform(self, change: Change) -> None:
        members.remove_member(change, self.member, by_choice=True)

    def destination(self, result: None) -> str:
        return "/"
