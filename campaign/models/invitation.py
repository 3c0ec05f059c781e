from django.db import models
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign.addresses import absolute, new_secret
from campaign.models.campaign import Campaign, Side, campaign_url
from campaign.models.member import Member
from campaign.rights import RIGHT_OVER, Role


class Invitation(models.Model):
    """A link that makes a member of whoever opens it. Using it up or withdrawing it expires it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    code = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    role = models.CharField(max_length=10, choices=Role)
    side = models.ForeignKey(Side, models.CASCADE, related_name="+")
    single_use = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        if self.role != Role.PLAYER:
            return "a co-GM"
        return f"{'a player' if self.single_use else 'players'} on {self.side}"

    @classmethod
    def open_in(cls, campaign: Campaign) -> models.QuerySet["Invitation"]:
        return cls.objects.filter(campaign=campaign, expires_at__gt=timezone.now())

    @classmethod
    def listed_for(cls, member: Member) -> models.QuerySet["Invitation"]:
        """Those that the member could have made: to see one is to be able to use it."""
        roles = [role for role, right in RIGHT_OVER.items() if member.may(right)]
        invitations = cls.open_in(member.campaign).filter(role__in=roles)
        return invitations.select_related("side").order_by("id")

    @classmethod
    def with_code(cls, code: str) -> "Invitation":
        invitations = cls.objects.filter(campaign__deleted_at=None)
        return get_object_or_404(invitations.select_related("campaign", "side"), code=code)

    @property
    def is_open(self) -> bool:
        return self.expires_at > timezone.now()

    @property
    def url(self) -> str:
        return f"{campaign_url(self.campaign_id)}invitations/{self.pk}/"

    @property
    def link(self) -> str:
        return absolute(f"/join/{self.code}/")

    def promotes(self, member: Member) -> bool:
        return self.role == Role.GM and not member.is_gm
