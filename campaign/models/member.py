from django.contrib.auth.models import AbstractUser
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower

from campaign.models.campaign import Campaign, Side
from campaign.rights import GRANTS, WHY_NOT, Grant, Right, Role


class User(AbstractUser):
    class Meta:
        # Log-in ignores case.
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="one_username",
                violation_error_message="Someone already has that username.",
            )
        ]

    def clean(self) -> None:
        super().clean()
        self.email = self.email.lower()  # as allauth looks it up


class Member(models.Model):
    """A user's place in a campaign. One who leaves is kept, as vehicles may have been theirs."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="members")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    side = models.ForeignKey(Side, models.PROTECT, related_name="+")
    active = models.BooleanField(default=True)

    # Set while a GM looks through this player's eyes.
    viewed_by: "Member | None" = None

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "campaign"], name="one_membership")]

    def __str__(self) -> str:
        return self.user.username

    @classmethod
    def current(cls) -> models.QuerySet["Member"]:
        return cls.objects.filter(active=True, campaign__deleted_at=None)

    @classmethod
    def listed_for(cls, member: "Member") -> models.QuerySet["Member"]:
        members = cls.objects.filter(campaign_id=member.campaign_id, active=True)
        if not member.is_gm:
            members = members.filter(Q(side_id=member.side_id) | ~Q(role=Role.PLAYER))
        return members.select_related("user").order_by("id")

    @property
    def is_gm(self) -> bool:
        return self.role != Role.PLAYER

    @property
    def runs_workshop(self) -> bool:
        return self.may(Right.WORKSHOP)

    def may(self, right: Right, target: object = None) -> bool:
        match GRANTS[right][self.role]:
            case Grant.IF_THEIRS:
                return self.pk is not None and getattr(target, "player_id", None) == self.pk
            case Grant.IF_GM_ALLOWS:
                return self.pk is not None and self.campaign.players_run_workshop
            case grant:
                return grant is Grant.ALWAYS

    def require(self, right: Right, target: object = None) -> None:
        if not self.may(right, target):
            raise PermissionDenied(WHY_NOT.get(right, "Only a GM can do that."))
