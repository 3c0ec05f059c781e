from django.db import models

from campaign.addresses import absolute, new_secret
from campaign.models import Campaign, Member, Side
from campaign.models.campaign import campaign_url
from campaign.rights import Role
from vehicles.models.vehicle import Vehicle


class SecretLink(models.Model):
    """Shows a side's roster, or one of its vehicles, to anyone. Revoking it deletes it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    secret = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    side = models.ForeignKey(Side, models.CASCADE, related_name="+")
    vehicle = models.ForeignKey(Vehicle, models.CASCADE, null=True, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.vehicle or f"the roster of {self.side}")

    @classmethod
    def listed_for(cls, member: Member) -> models.QuerySet["SecretLink"]:
        links = cls.objects.filter(campaign_id=member.campaign_id).select_related("side", "vehicle")
        return links.order_by("-id") if member.is_gm else links.none()

    @property
    def url(self) -> str:
        return f"{campaign_url(self.campaign_id)}links/{self.pk}/"

    @property
    def path(self) -> str:
        return f"/shared/{self.secret}/"

    @property
    def link(self) -> str:
        return absolute(self.path)

    @property
    def viewer(self) -> Member:
        """Whoever holds the link sees what this player would."""
        return Member(campaign=self.campaign, role=Role.PLAYER, side_id=self.side_id)

    @property
    def why_dead(self) -> str:
        """For the GM's list. What the link shows is decided by `viewer` alone."""
        if not (vehicle := self.vehicle):
            return ""
        if vehicle.removed or vehicle.hidden:
            return f"{vehicle} is {'removed' if vehicle.removed else 'hidden'}"
        return f"{vehicle} has left {self.side}" if vehicle.side_id != self.side_id else ""
