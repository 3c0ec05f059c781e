"""Getting news out. A worker claims a webhook, posts with no lock held, and notes the answer."""

import datetime
import logging
from typing import NamedTuple

from django.db import InterfaceError, OperationalError
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaign.log.change import changing
from campaign.models import Campaign
from motorpool.models import Webhook
from motorpool.news import digest, discord

logger = logging.getLogger(__name__)

CLAIM = datetime.timedelta(minutes=2)  # far longer than a post can take
# After one failure in a row, two, and so on.
RETRIES = [datetime.timedelta(minutes=minutes) for minutes in (0.5, 2, 10, 30, 60)]
FAULT = "The site hit a fault while writing this news. Tell its operator."


class Plan(NamedTuple):
    """What to do about a webhook now."""

    told: int  # once it is done
    content: str = ""
    test: bool = False
    not_before: datetime.datetime | None = None


def unnoticed() -> QuerySet[Campaign]:
    return Campaign.objects.filter(news_noticed__lt=F("version"))


def notice(campaign_id: int) -> None:
    """Pass word of a campaign's new entries to its webhooks."""
    with changing(campaign_id, None) as change:
        if change.campaign.news_noticed is not None:
            change.campaign.news_noticed = change.campaign.version
        # One that is gathering thinks again, as the battle may be over. One that failed waits.
        free = Webhook.objects.filter(Q(failures=0) | Q(due=None), campaign=campaign_id, dead=False)
        free.update(due=timezone.now())


def due() -> QuerySet[Webhook]:
    now = timezone.now()
    return Webhook.objects.filter(due__lte=now, held_until__lte=now)


def deliver(webhook_id: int) -> None:
    claim = timezone.now() + CLAIM
    if not due().filter(pk=webhook_id).update(held_until=claim):
        return
    claimed = Webhook.objects.filter(pk=webhook_id, held_until=claim)
    if not (webhook := claimed.select_related("campaign", "side").first()):
        return
    try:
        plan = _plan(webhook, timezone.now())
        answer = discord.post(webhook.address, plan.content) if plan.content else None
    except (OperationalError, InterfaceError):
        raise  # the claim lapses, and a later sweep tries again
    except Exception:
        logger.exception("The news for side %s could not be written.", webhook.side_id)
        plan, answer = Plan(webhook.told), discord.Answer(FAULT)
    with changing(webhook.campaign_id, None) as change:
        moved_on = change.campaign.version != webhook.campaign.version
        for current in claimed.all():  # unless the GM has replaced or removed it
            _note(current, plan, answer, look_again=moved_on or bool(answer))


def _plan(webhook: Webhook, now: datetime.datetime) -> Plan:
    campaign, side, told = webhook.campaign, webhook.side, webhook.told
    if campaign.deleted_at:
        return Plan(told)
    if webhook.test_wanted:
        return Plan(told, digest.test_message(campaign, side), test=True)
    ready = digest.ready_at(campaign, digest.news(side, told, campaign.version))
    if ready is None:
        return Plan(campaign.version)
    if webhook.digest_at:
        ready = max(ready, webhook.digest_at + digest.GAP)
    if now < ready:
        return Plan(told, not_before=ready)
    up_to = digest.last_past_grace(campaign, told, now)
    content = digest.message(campaign, side, digest.news(side, told, up_to))
    return Plan(up_to, content, not_before=now + digest.GRACE)


def _note(webhook: Webhook, plan: Plan, answer: discord.Answer | None, *, look_again: bool) -> None:
    now = webhook.held_until = timezone.now()
    if answer and answer.pause:
        webhook.held_until += answer.pause
    if answer and answer.fault:
        webhook.failures += 1
        webhook.fault, webhook.dead = answer.fault, answer.dead
        retry = answer.pause or RETRIES[min(webhook.failures, len(RETRIES)) - 1]
        webhook.due = None if answer.dead else now + retry
    else:
        webhook.told, webhook.due = plan.told, now if look_again else plan.not_before
    if answer and not answer.fault:
        webhook.delivered_at, webhook.failures, webhook.fault = now, 0, ""
        if plan.test:
            webhook.test_wanted = False
        else:
            webhook.digest_at = now
    webhook.save()
