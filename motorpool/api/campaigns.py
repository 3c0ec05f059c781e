import datetime
from typing import Any, TypedDict

from rest_framework import serializers
from rest_framework.request import Request

from campaign.actions import invitations
from campaign.api.actions import Action, Form
from campaign.api.calls import C, call
from campaign.api.errors import faults
from campaign.api.parsing import body
from campaign.api.resources import Filters, by_id, page
from campaign.api.serializers import Strict, checked, serializer_for, valid
from campaign.api.shapes import page_of
from campaign.api.writing import once
from campaign.log.change import Change
from campaign.models import Member, Ruleset, User
from campaign.rights import Role
from campaign.views.access import membership
from motorpool.actions.campaigns import create_campaign
from motorpool.actions.samples import create_sample
from motorpool.forms.campaigns import NewCampaign


class Clock(TypedDict):
    """`pace` is in game days for each real day. `note` says why it stopped."""

    running: bool
    pace: float
    until: datetime.date | None
    next_day_at: datetime.datetime | None
    note: str | None


class CampaignShape(TypedDict):
    """`role`, `member` and `side` are the caller's. `version` goes up with every log entry."""

    id: int
    name: str
    ruleset: Ruleset
    date: datetime.date
    version: int
    role: Role
    member: int
    side: int
    clock: Clock
    next_session: datetime.date | None
    facility: str
    use_parts: bool
    auto_order: bool
    rolls_at_table: bool
    players_run_workshop: bool
    armour_rolls: bool
    strict_morale: bool


def campaign_json(member: Member) -> CampaignShape:
    campaign = member.campaign
    return {
        "id": campaign.pk,
        "name": campaign.name,
        "ruleset": Ruleset(campaign.ruleset),
        "date": campaign.date,
        "version": campaign.version,
        "role": Role(member.role),
        "member": member.pk,
        "side": member.side_id,
        "clock": {
            "running": campaign.clock_running,
            "pace": campaign.pace,
            "until": campaign.clock_until,
            "next_day_at": campaign.clock_due,
            "note": campaign.clock_note if member.is_gm else None,  # it may concern the hidden
        },
        "next_session": campaign.next_session,
        "facility": campaign.facility,
        "use_parts": campaign.use_parts,
        "auto_order": campaign.auto_order,
        "rolls_at_table": campaign.rolls_at_table,
        "players_run_workshop": campaign.players_run_workshop,
        "armour_rolls": campaign.armour_rolls,
        "strict_morale": campaign.strict_morale,
    }


@call("GET", "campaigns/", page_of(CampaignShape), query=Filters.parameters())
def list_campaigns(request: Request, user: User) -> dict[str, Any]:
    """The caller's campaigns."""
    mine = Member.current().filter(user=user).select_related("campaign")
    members, cursor = by_id(*Filters.read(request, mine, user))
    return page(request, [campaign_json(member) for member in members], cursor)


@call("GET", C, CampaignShape)
def get_campaign(request: Request, member: Member) -> CampaignShape:
    """One campaign, with its date, clock and settings."""
    return campaign_json(member)


class EditSettings(Action):
    answers = CampaignShape

    def answer(self, form: Form, change: Change, result: Any) -> CampaignShape:
        return campaign_json(form.member)


class _NewCampaign(NewCampaign):
    """Without the site's suggestions: a caller says what they mean."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for field in self.fields.values():
            field.initial = None


_NEW = serializer_for("NewCampaign", _NewCampaign().fields)


@call("POST", "campaigns/", CampaignShape, status=201, takes=_NEW)
def add_campaign(request: Request, user: User) -> Any:
    """Start a campaign, with the caller as its owner."""
    sent = body(request)
    form = _NewCampaign(checked(sent, dict(_NEW.fields)))
    if not form.is_valid():
        raise faults(form)
    data = form.cleaned_data
    return once(
        request, user, sent, lambda key: campaign_json(create_campaign(user, **data, key=key))
    )


class Sample(Strict):
    ruleset = serializers.ChoiceField(Ruleset.values)


@call("POST", "campaigns/sample/", CampaignShape, status=201, takes=Sample)
def add_sample(request: Request, user: User) -> Any:
    """Start a game's sample campaign, with damage and repairs under way."""
    ruleset = valid(Sample, body(request))["ruleset"]
    return once(request, user, ruleset, lambda key: _afresh(create_sample(user, ruleset, key)))


@call("POST", "invitations/<slug:code>/accept/", CampaignShape)
def accept_invitation(request: Request, user: User, code: str) -> CampaignShape:
    """Join the campaign that an invitation is for. Accepting it again changes nothing."""
    return campaign_json(invitations.accept_invitation(user, code))


def _afresh(member: Member) -> CampaignShape:
    return campaign_json(membership(member.user, member.campaign_id))
