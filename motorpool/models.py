from urllib.parse import urlsplit

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaign.models import Campaign, Side

FAILING_AFTER = 3  # tries in a row


class Webhook(models.Model):
    """Where a side's news goes, and how far it has got. Whoever has the address can post there."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    side = models.OneToOneField(Side, models.CASCADE, related_name="+")
    address = models.CharField(max_length=500)

    told = models.PositiveIntegerField(help_text="The number of the last entry dealt with.")
    test_wanted = models.BooleanField(default=False)
    due = models.DateTimeField(null=True, help_text="Empty while there is nothing to send.")
    held_until = models.DateTimeField(
        default=timezone.now, help_text="By a worker's claim, or by Discord's rate limit."
    )

    delivered_at = models.DateTimeField(null=True)
    digest_at = models.DateTimeField(null=True, help_text="The last delivery that was no test.")
    failures = models.PositiveIntegerField(default=0, help_text="Since the last delivery.")
    fault = models.CharField(max_length=200, blank=True)
    dead = models.BooleanField(default=False, help_text="It is never tried again.")

    class Meta:
        indexes = [models.Index(fields=["due"], name="news_due", condition=Q(due__isnull=False))]

    def __str__(self) -> str:
        """Enough to tell two apart, and too little to post with."""
        parts = urlsplit(self.address)
        ending = parts.path.rstrip("/")[-4:] if len(parts.path) > 40 else ""
        return f"{parts.netloc}/…{ending}"

    @property
    def failing(self) -> bool:
        return self.dead or self.failures >= FAILING_AFTER
