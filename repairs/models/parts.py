from collections.abc import Iterable

from django.db import models
from django.db.models import Q

from campaign.models import InCampaign, Member, Side
from campaign.models.recorded import Values
from repairs.rules.parts import PartKey
from repairs.rules.tables import Part
from vehicles.models import Design, System

PARTS = [
    (Part.SPARES.value, "Spares"),
    (Part.CRITICAL.value, "Critical part"),
    (Part.REPLACEMENT.value, "Replacement system"),
]


def stock_key(side_id: int) -> str:
    return f"stock-of-side:{side_id}"


class Lot(InCampaign):
    """So many of one part. All but spares fit one system of one design."""

    side = models.ForeignKey(Side, models.PROTECT, related_name="+")
    part = models.CharField(max_length=20, choices=PARTS)
    system = models.ForeignKey(System, models.PROTECT, null=True, blank=True, related_name="+")
    quantity = models.PositiveIntegerField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.quantity} × {self.get_part_display()}"

    @property
    def part_key(self) -> PartKey:
        return (self.part, self.system_id)

    @classmethod
    def seen_by_player(cls, member: Member) -> Q:
        known = Q(system=None) | Q(system__design__in=Design.visible_to(member))
        return Q(side_id=member.side_id) & known

    def counts_as(self, values: Values) -> Iterable[str]:
        return [stock_key(values["side_id"])]


class Stock(Lot):
    """What is on the shelf, whether or not a job has reserved it."""

    class Meta:
        verbose_name_plural = "stock"


class Order(Lot):
    arrives = models.DateField()
