import zlib

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.models import Member, Side
from campaign.rights import Right
from campaign.views.access import campaign_page, last_seen, no_news, show
from motorpool.models import Webhook


@require_safe
@campaign_page(Right.RUN)
def news(request: HttpRequest, member: Member) -> HttpResponse:
    webhooks = {w.side_id: w for w in Webhook.objects.filter(campaign=member.campaign_id)}
    # A delivery is no entry in the log, so the campaign's own stamp would miss it.
    shown = sorted((w.pk, str(w.due), str(w.delivered_at), w.failures) for w in webhooks.values())
    stamp = f"{member.campaign.stamp}.{zlib.crc32(repr(shown).encode())}"
    if last_seen(request) == stamp:
        return no_news()
    sides = [(side, webhooks.get(side.pk)) for side in Side.listed_for(member)]
    return show(request, member, "motorpool/news.html", {"sides": sides, "stamp": stamp})
