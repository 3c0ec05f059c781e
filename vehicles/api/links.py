import datetime
from collections.abc import Sequence
from typing import TypedDict

from campaign.api.resources import Resource
from campaign.rights import Right
from vehicles.models import SecretLink


class LinkShape(TypedDict):
    """With no `vehicle` it shows the side's roster. `why_dead` is why it now shows nothing."""

    id: int
    link: str
    side: int
    vehicle: int | None
    made_at: datetime.datetime
    why_dead: str


class Links(Resource):
    """The secret read-only links."""

    model, route, shape, right = SecretLink, "links", LinkShape, Right.RUN

    def show(self, rows: Sequence[SecretLink]) -> list[LinkShape]:
        return [
            {
                "id": row.pk,
                "link": row.link,
                "side": row.side_id,
                "vehicle": row.vehicle_id,
                "made_at": row.made_at,
                "why_dead": row.why_dead,
            }
            for row in rows
        ]
