from collections.abc import Iterable
from typing import Self

from django.db import models
from django.db.models import Q

from campaign.models import Campaign, InCampaign, Member, Recorded, Ruleset
from campaign.models.campaign import campaign_url
from campaign.models.recorded import Values
from vehicles.rules.design import Kind, Role, Shape

ROLES = [(role.value, role.capitalize()) for role in Role]
SHAPES = [(shape.value, "APC" if shape is Shape.APC else shape.capitalize()) for shape in Shape]


class Design(InCampaign):
    """A type of vehicle. With no campaign, it is in the site's library."""

    campaign = models.ForeignKey(  # type: ignore[assignment]
        Campaign, models.PROTECT, null=True, blank=True, related_name="+"
    )
    name = models.CharField(max_length=100)
    ruleset = models.CharField(max_length=20, choices=Ruleset)
    shape = models.CharField(max_length=10, choices=SHAPES, blank=True)
    source = models.CharField(max_length=100, blank=True)
    page = models.CharField(max_length=20, blank=True)
    stand_in = models.BooleanField(default=False, help_text="Its figures are not the book's.")
    starter = models.BooleanField(default=False, help_text="New campaigns get a copy.")
    removed = models.BooleanField(default=False, editable=False)

    target_size = models.SmallIntegerField("Target Size ALM", null=True, blank=True)

    armour = models.PositiveSmallIntegerField(default=0)
    quality = models.PositiveSmallIntegerField(default=4)
    crew = models.PositiveSmallIntegerField(default=0)
    passengers = models.PositiveSmallIntegerField(default=0)

    loose = frozenset(
        {"name", "shape", "source", "page", "stand_in", "target_size", "armour", "quality"}
    )
    subject_columns = ("design_id",)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    @property
    def url(self) -> str:
        home = campaign_url(self.campaign_id) if self.campaign_id else "/library/"
        return f"{home}designs/{self.pk}/"

    @classmethod
    def library(cls) -> models.QuerySet["Design"]:
        return cls.objects.filter(campaign=None, removed=False)

    @classmethod
    def seen_by_player(cls, member: Member) -> Q:
        """The name of a design could give away a hidden vehicle."""
        vehicles = cls.vehicles.field.model.visible_to(member)  # type: ignore[attr-defined]
        return Q(pk__in=vehicles.values("design_id"))

    @classmethod
    def listed_for(cls, member: Member) -> models.QuerySet[Self]:
        return cls.visible_to(member).filter(removed=False)


class System(Recorded):
    """One that leaves its design is marked removed, since finished jobs still point at it."""

    design = models.ForeignKey(Design, models.PROTECT, related_name="systems")
    position = models.PositiveSmallIntegerField(default=0)
    name = models.CharField(max_length=100)
    kind = models.CharField(
        max_length=10, choices=[(kind.value, kind.capitalize()) for kind in Kind], default="area"
    )
    functions = models.JSONField(help_text="[name, critical, needed to] for each function.")
    low = models.PositiveSmallIntegerField(default=0)
    high = models.PositiveSmallIntegerField(default=0)
    pf = models.FloatField("PF", default=0)
    damage_number = models.SmallIntegerField("Damage Number", default=0)
    target_size = models.SmallIntegerField("Target Size ALM", null=True, blank=True)
    occupants = models.CharField(max_length=10, choices=ROLES, blank=True)
    seats = models.PositiveSmallIntegerField(default=0)
    ap = models.SmallIntegerField("AP", null=True, blank=True)
    removed = models.BooleanField(default=False, editable=False)

    loose = frozenset({"position", "low", "high", "pf", "damage_number", "target_size", "ap"})

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.name

    def counts_as(self, values: Values) -> Iterable[str]:
        return [self.key(self.pk), Design.key(values["design_id"])]

    @classmethod
    def listed_for(cls, member: Member) -> models.QuerySet["System"]:
        systems = cls.objects.filter(design__in=Design.listed_for(member), removed=False)
        return systems.select_related("design").order_by("design__name", "position")
