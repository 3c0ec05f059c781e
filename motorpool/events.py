from campaign.log.kinds import EventKind, Topic


def _for_gms(key: str, wording: str) -> EventKind:
    return EventKind(key, Topic.CAMPAIGN, wording, gm_only=True)


DELETED = _for_gms("campaign_deleted", "{name} is deleted.")
BROUGHT_BACK = _for_gms("campaign_brought_back", "{name} is brought back.")
WEBHOOK_SET = _for_gms("webhook_set", "News for {side} goes to a new webhook.")
WEBHOOK_TESTED = _for_gms("webhook_tested", "A test message is on its way to {side}.")
WEBHOOK_REMOVED = _for_gms("webhook_removed", "News for {side} is turned off.")
