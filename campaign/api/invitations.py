import datetime
from collections.abc import Sequence
from typing import TypedDict

from campaign.api.resources import Resource
from campaign.models import Invitation
from campaign.rights import Right, Role


class InvitationShape(TypedDict):
    id: int
    code: str
    link: str
    role: Role
    side: int
    single_use: bool
    expires_at: datetime.datetime


class Invitations(Resource):
    """The open invitations that the caller could have made."""

    model, route, shape = Invitation, "invitations", InvitationShape
    right, gives_access = Right.RUN, True

    def show(self, rows: Sequence[Invitation]) -> list[InvitationShape]:
        return [
            {
                "id": row.pk,
                "code": row.code,
                "link": row.link,
                "role": Role(row.role),
                "side": row.side_id,
                "single_use": row.single_use,
                "expires_at": row.expires_at,
            }
            for row in rows
        ]
