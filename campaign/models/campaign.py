import datetime
import secrets
from typing import TYPE_CHECKING, Any, Self

from django.db import models
from django.db.models import F, Q

from campaign.models.recorded import Recorded

if TYPE_CHECKING:
    from campaign.models.member import Member


class Ruleset(models.TextChoices):
    LIVING_STEEL = "living_steel", "Living Steel"
    FLYING_LEAD = "flying_lead", "Flying Lead"


def new_seed() -> str:
    return secrets.token_hex(16)


class Campaign(Recorded):
    name = models.CharField(max_length=100)
    ruleset = models.CharField(max_length=20, choices=Ruleset)
    date = models.DateField()
    seed = models.CharField(max_length=64, default=new_seed, editable=False)
    tables = models.JSONField(default=dict, blank=True)

    facility = models.CharField(max_length=20, default="workshop")
    use_parts = models.BooleanField("repairs need parts", default=True)
    auto_order = models.BooleanField("parts ordered each morning", default=True)
    rolls_at_table = models.BooleanField("Success Rolls at the table", default=False)
    players_run_workshop = models.BooleanField("players run the workshop", default=False)
    armour_rolls = models.BooleanField("armour adds a d6", default=False)
    strict_morale = models.BooleanField("morale needs all three dice", default=False)

    pace = models.FloatField(default=1, help_text="Game days for each real day.")
    clock_days = models.PositiveIntegerField(default=7, help_text="The limit last asked for.")
    clock_until = models.DateField(null=True, blank=True)
    clock_due = models.DateTimeField(null=True, blank=True, help_text="Empty while stopped.")
    clock_note = models.CharField(max_length=200, blank=True, help_text="Why it stopped.")
    stop_when_needed = models.BooleanField(default=False)
    next_session = models.DateField(null=True, blank=True, help_text="A real date.")

    version = models.PositiveIntegerField(default=0, editable=False)
    forecast_due = models.BooleanField(default=False, editable=False)
    news_noticed = models.PositiveIntegerField(
        null=True, editable=False, help_text="The version its webhooks know of. Empty with none."
    )
    jobs_opened = models.PositiveIntegerField(default=0, editable=False)
    people_added = models.PositiveIntegerField(default=0, editable=False)
    last_shot = models.JSONField(null=True, editable=False, help_text="To fire it again.")
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)

    loose = frozenset(
        {"name", "tables", "facility", "use_parts", "auto_order", "rolls_at_table"}
        | {"players_run_workshop", "armour_rolls", "strict_morale"}
    )
    unrecorded = frozenset(
        {"pace", "clock_days", "clock_until", "clock_due", "clock_note", "stop_when_needed"}
        | {"next_session", "version", "forecast_due", "jobs_opened", "people_added"}
        | {"last_shot", "deleted_at", "news_noticed"}
    )

    class Meta:
        indexes = [
            models.Index(fields=["clock_due"], name="clocks", condition=Q(clock_due__isnull=False)),
            models.Index(fields=["id"], name="forecasts_due", condition=Q(forecast_due=True)),
            models.Index(
                fields=["id"], name="new_news", condition=Q(news_noticed__lt=F("version"))
            ),
            models.Index(
                fields=["deleted_at"], name="deleted", condition=Q(deleted_at__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.url

    @property
    def url(self) -> str:
        return campaign_url(self.pk)

    @property
    def flying_lead(self) -> bool:
        return self.ruleset == Ruleset.FLYING_LEAD

    @property
    def clock_running(self) -> bool:
        return self.clock_due is not None

    @property
    def clock_has_days_left(self) -> bool:
        return self.clock_until is not None and self.date < self.clock_until

    @property
    def stamp(self) -> str:
        return stamp(self.version, self.forecast_due)

    def stop_clock(self, why: str) -> None:
        self.clock_due = None
        self.clock_note = why

    def in_days(self, days: int) -> datetime.date:
        return self.date + datetime.timedelta(days)


def campaign_url(campaign_id: int | None) -> str:
    # Built by hand: a roster holds hundreds of links, and reverse() would dominate its time.
    return f"/campaigns/{campaign_id}/"


def stamp(version: int, forecast_due: bool) -> str:
    """Differs whenever an open page has something new to show."""
    return f"{version}.{forecast_due:d}"


class InCampaign(Recorded):
    """A row of one campaign. Every read on behalf of a member starts from `visible_to`."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")

    class Meta:
        abstract = True

    @classmethod
    def seen_by_player(cls, member: "Member") -> Q:
        return Q(pk__in=[])

    @classmethod
    def visible_to(cls, member: "Member") -> models.QuerySet[Self]:
        rows = cls._default_manager.filter(campaign_id=member.campaign_id)
        return rows if member.is_gm else rows.filter(cls.seen_by_player(member))

    @classmethod
    def events_seen_by(cls, player: "Member", column: str) -> Q:
        """Which events, of those with such a row in this column, a player may see."""
        return Q(**{f"{column}__in": cls.visible_to(player).values("pk")})

    @classmethod
    def listed_for(cls, member: "Member") -> models.QuerySet[Self]:
        """The visible rows that are still part of the game."""
        return cls.visible_to(member)

    @classmethod
    def names_for(cls, member: "Member") -> "models.QuerySet[Any, tuple[int, str]]":
        """Ids and names, for a filter's list."""
        named: models.QuerySet[Any] = cls.listed_for(member)
        return named.order_by("name").values_list("pk", "name")


class Side(InCampaign):
    name = models.CharField(max_length=100)
    opposition = models.BooleanField(
        default=False, help_text="Its repairs never stop the clock or ask for a decision."
    )

    subject_columns = ("side_id",)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def seen_by_player(cls, member: "Member") -> Q:
        return Q(pk=member.side_id)

    @classmethod
    def party(cls, campaign: Campaign) -> "Side":
        """Where everything goes unless told otherwise."""
        return cls.objects.filter(campaign=campaign)[0]
