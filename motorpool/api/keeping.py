"""Archives, and deleted campaigns."""

import datetime
from typing import IO, Any, TypedDict

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from rest_framework.parsers import BaseParser
from rest_framework.request import Request

from campaign.api.calls import C, call
from campaign.api.resources import Filters, by_id, page
from campaign.api.shapes import page_of
from campaign.api.writing import once
from campaign.log.change import changing, refuse_repeat
from campaign.models import Member, User
from campaign.rights import Right
from motorpool.actions import deletion
from motorpool.api.campaigns import CampaignShape, campaign_json
from motorpool.archive.restore import restore
from motorpool.views.keeping import archive_response


class Unparsed(BaseParser):
    """An archive has a reader, and a size limit, of its own."""

    media_type = "application/json"

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        return stream.read()


@call("GET", f"{C}archive/", OpenApiTypes.OBJECT, right=Right.RUN)
def get_archive(request: Request, member: Member) -> HttpResponse:
    """The whole campaign, as one JSON document."""
    return archive_response(member.campaign)


@call(
    "POST",
    "campaigns/restore/",
    CampaignShape,
    status=201,
    takes=OpenApiTypes.OBJECT,
    view={"parser_classes": [Unparsed]},
)
def restore_archive(request: Request, user: User) -> Any:
    """Make a new campaign from an archive, with the caller as its owner and only member."""
    document: Any = request.data or b""

    def act(key: str | None) -> CampaignShape:
        return campaign_json(restore(user, document, key))

    return once(request, user, document, act, at_one_go=False)


class DeletedCampaign(TypedDict):
    id: int
    name: str
    deleted_at: datetime.datetime


@call("GET", "campaigns/deleted/", page_of(DeletedCampaign), query=Filters.parameters())
def list_deleted_campaigns(request: Request, user: User) -> dict[str, Any]:
    """The caller's deleted campaigns that can still be brought back."""
    members, cursor = by_id(*Filters.read(request, deletion.reversible(user), user))
    deleted = [
        DeletedCampaign(id=m.campaign_id, name=m.campaign.name, deleted_at=m.campaign.deleted_at)
        for m in members
    ]
    return page(request, deleted, cursor)


@call("POST", "campaigns/deleted/<int:pk>/bring-back/", CampaignShape)
def bring_back(request: Request, user: User, pk: int) -> Any:
    """Bring back a deleted campaign. Its clock is stopped."""

    def act(key: str | None) -> CampaignShape:
        refuse_repeat(key)
        member = get_object_or_404(deletion.reversible(user), campaign__id=pk)
        with changing(pk, user, key) as change:
            deletion.bring_back(change, user)
        member.campaign = change.campaign
        return campaign_json(member)

    return once(request, user, {}, act)
