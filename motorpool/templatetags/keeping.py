from typing import Any

from django import template

from campaign.models import User
from motorpool.actions.deletion import REVERSIBLE_FOR, reversible

register = template.Library()


@register.inclusion_tag("motorpool/deleted_campaigns.html")
def deleted_campaigns(user: User) -> dict[str, Any]:
    campaigns = [member.campaign for member in reversible(user).order_by("campaign__deleted_at")]
    return {"deleted": [(c, c.deleted_at + REVERSIBLE_FOR) for c in campaigns if c.deleted_at]}
