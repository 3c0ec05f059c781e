import datetime
from collections.abc import Sequence
from typing import TypedDict

from django.db.models import QuerySet

from campaign.api.resources import Resource
from campaign.rights import Right
from motorpool.models import Webhook


class WebhookShape(TypedDict):
    """`address` is enough to tell two apart, and too little to post with."""

    id: int
    side: int
    address: str
    waiting: bool
    delivered_at: datetime.datetime | None
    failing: bool
    dead: bool
    fault: str


class Webhooks(Resource):
    """Where each side's news goes, and how its delivery stands. They are set under `sides/`."""

    model, route, shape, right = Webhook, "webhooks", WebhookShape, Right.RUN

    def rows(self) -> QuerySet[Webhook]:
        return Webhook.objects.filter(campaign=self.campaign)

    def show(self, rows: Sequence[Webhook]) -> list[WebhookShape]:
        return [
            {
                "id": row.pk,
                "side": row.side_id,
                "address": str(row),
                "waiting": row.due is not None,
                "delivered_at": row.delivered_at,
                "failing": row.failing,
                "dead": row.dead,
                "fault": row.fault,
            }
            for row in rows
        ]
