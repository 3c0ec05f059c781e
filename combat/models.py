from typing import Self

from django.db import models
from django.db.models import Q

from campaign.models import Campaign, InCampaign, Member, Ruleset, Side
from campaign.models.campaign import campaign_url
from campaign.tables import OwnTables
from combat.rules.table_checks import LAYOUTS
from vehicles.models import Person, System
from vehicles.models.vehicle import OfVehicle


class Weapon(InCampaign):
    """Saved figures for a shot. With no campaign, it is in the site's library."""

    campaign = models.ForeignKey(  # type: ignore[assignment]
        Campaign, models.PROTECT, null=True, blank=True, related_name="+"
    )
    name = models.CharField(max_length=100)
    ruleset = models.CharField(max_length=20, choices=Ruleset)
    projectile = models.CharField(max_length=40, blank=True, help_text="Its key in Table 9C.")
    pen = models.FloatField("PEN", null=True, blank=True)
    ap = models.SmallIntegerField("AP", null=True, blank=True)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def library(cls) -> models.QuerySet["Weapon"]:
        return cls.objects.filter(campaign=None)


class LibraryTable(models.Model):
    """The site's own figures for one of a game's tables. New campaigns get a copy."""

    ruleset = models.CharField("game", max_length=20, choices=Ruleset)
    key = models.CharField("table", max_length=20)
    rows = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ruleset", "key"], name="one_library_table")]

    def __str__(self) -> str:
        return LAYOUTS[self.key].table.title

    @classmethod
    def of_game(cls, ruleset: str) -> OwnTables:
        return dict(cls.objects.filter(ruleset=ruleset).values_list("key", "rows"))


class Battle(InCampaign):
    name = models.CharField(max_length=100)
    date = models.DateField()
    ended = models.BooleanField(default=False)

    subject_columns = ("battle_id",)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def url(self) -> str:
        return f"{campaign_url(self.campaign_id)}battles/{self.pk}/"

    @classmethod
    def seen_by_player(cls, member: Member) -> Q:
        ours = Combatant.objects.filter(side_id=member.side_id, vehicle__hidden=False)
        return Q(pk__in=ours.values("battle_id"))


class Ending(models.TextChoices):
    KEPT = "kept", "Stays with its side"
    ABANDONED = "abandoned", "Abandoned"
    CAPTURED = "captured", "Captured"
    DISMISSED = "dismissed", "Leaves the roster"


class Combatant(OfVehicle):
    """A vehicle's part in a battle."""

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="combatants")
    side = models.ForeignKey(Side, models.PROTECT, related_name="+")
    throwaway = models.BooleanField(default=False)
    ending = models.CharField(max_length=10, choices=Ending, blank=True, help_text="Once over.")
    status = models.CharField(max_length=20, blank=True, help_text="As the battle ended.")

    class Meta:
        ordering = ["side_id", "id"]

    def __str__(self) -> str:
        return f"{self.vehicle} in {self.battle}"

    @classmethod
    def seen_by_player(cls, member: Member) -> Q:
        """Another side's too: of those, pages show only the name and the state."""
        return Q(battle__in=Battle.visible_to(member), vehicle__hidden=False)


class Question(OfVehicle):
    """What a hit leaves for the GM to say. Answered ones stay, so that a hit can be put right."""

    class Kind(models.TextChoices):
        HARM = "harm"  # what became of this person?
        ARC = "arc"  # who was in the Arc of Fire?
        GET_OFF = "get_off"  # which passengers get off?
        NEARBY = "nearby"  # who was within Short of the Brew Up?

    kind = models.CharField(max_length=10, choices=Kind)
    source = models.PositiveIntegerField(help_text="The number of the hit's entry.")
    battle = models.ForeignKey(Battle, models.PROTECT, null=True, blank=True, related_name="+")
    detail = models.CharField(max_length=300, blank=True, help_text="What befalls them.")
    person = models.ForeignKey(Person, models.PROTECT, null=True, blank=True, related_name="+")
    system = models.ForeignKey(System, models.PROTECT, null=True, blank=True, related_name="+")
    role = models.CharField(max_length=10, blank=True, help_text="Of the person's seat.")
    answer = models.CharField(max_length=10, blank=True)
    back_on = models.DateField(null=True, blank=True, help_text="If the answer was a wound.")

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["campaign"], name="open_questions", condition=Q(answer=""))]

    def __str__(self) -> str:
        return self.asks

    @property
    def asks(self) -> str:
        match self.kind:
            case Question.Kind.ARC:
                return f"Who in the {self.system} is in the Arc of Fire?"
            case Question.Kind.GET_OFF:
                return "Which passengers and riders get off?"
            case Question.Kind.NEARBY:
                return "Who is within Short of the Brew Up?"
        return f"{self.person} {self.detail}"

    @classmethod
    def seen_by_player(cls, member: Member) -> Q:
        return Q(pk__in=[])

    @classmethod
    def listed_for(cls, member: Member) -> models.QuerySet[Self]:
        """The open ones, but for those about someone who has since left the roster."""
        moot = Q(person__removed=True) | Q(vehicle__removed=True, kind=Question.Kind.ARC)
        return cls.visible_to(member).filter(answer="").exclude(moot)
