"""Setting, testing and removing a side's webhook. The log never holds an address."""

from django.db.models import QuerySet
from django.utils import timezone

from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.models import Side
from motorpool import events
from motorpool.models import Webhook


def set_webhook(change: Change, side: Side, address: str) -> None:
    """News starts from now, or from where the side's last webhook got to."""
    campaign, old = change.campaign, Webhook.objects.filter(side=side)
    told = old.values_list("told", flat=True).first() or campaign.version
    old.delete()  # a post under way to the old address must leave no mark on the new one
    Webhook.objects.create(
        campaign=campaign,
        side=side,
        address=address,
        told=told,
        test_wanted=True,
        due=timezone.now(),
    )
    campaign.news_noticed = campaign.version
    change.log(events.WEBHOOK_SET, side=side)


def ask_for_test(change: Change, side: Side) -> None:
    if not _webhook(side).filter(dead=False).update(test_wanted=True, due=timezone.now()):
        raise Refusal("This webhook no longer works. Give the side a new one.")
    change.log(events.WEBHOOK_TESTED, side=side)


def remove_webhook(change: Change, side: Side) -> None:
    _webhook(side).delete()
    if not Webhook.objects.filter(campaign=change.campaign).exists():
        change.campaign.news_noticed = None
    change.log(events.WEBHOOK_REMOVED, side=side)


def _webhook(side: Side) -> QuerySet[Webhook]:
    if not (found := Webhook.objects.filter(side=side)).exists():
        raise Refusal(f"{side} has no webhook.")
    return found
