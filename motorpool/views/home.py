import hashlib

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaign.log.change import AlreadyDone
from campaign.models import Member, Ruleset, User
from campaign.models.campaign import campaign_url
from campaign.views.access import last_seen, no_news, signed_in
from campaign.views.actions import form_key
from motorpool.actions.campaigns import create_campaign
from motorpool.actions.samples import create_sample
from motorpool.forms.campaigns import NewCampaign
from repairs.queries import prospects
from repairs.queries.outlook import repairs_for
from vehicles.models import Fate, Vehicle
from vehicles.queries.cards import Card, cards_for

SHOWN = 12


@signed_in
def home(request: HttpRequest, user: User) -> HttpResponse:
    mine = Member.current().filter(user=user).select_related("campaign")
    members = list(mine.order_by("campaign__name", "id"))
    stamps = [(member.pk, member.campaign.stamp) for member in members]
    stamp = hashlib.blake2s(repr(stamps).encode(), digest_size=8).hexdigest()
    if last_seen(request) == stamp:
        return no_news()
    garages = [(m.campaign, cards) for m in members if not m.is_gm and (cards := _my_cards(m))]
    context = {
        "members": members,
        "garages": garages,
        "cards": [card for _, cards in garages for card in cards],
        "stamp": stamp,
        "rulesets": Ruleset.choices,
    }
    return render(request, "motorpool/home.html", context)


def _my_cards(member: Member) -> list[Card]:
    """A player who has been given no vehicle follows their side's."""
    vehicles = Vehicle.listed_for(member).exclude(fate=Fate.GONE).order_by("name", "id")
    cards = cards_for(member, list(vehicles.filter(player=member)) or vehicles[:SHOWN])
    prospects.fill_in(cards, repairs_for(member.campaign, [card.condition for card in cards]))
    return cards


@require_http_methods(["GET", "POST"])
@signed_in
def new_campaign(request: HttpRequest, user: User) -> HttpResponse:
    form = NewCampaign(request.POST if request.method == "POST" else None, label_suffix="")
    if not form.is_valid():
        return render(request, "motorpool/new_campaign.html", {"form": form})
    try:
        member = create_campaign(user, key=form_key(request, user), **form.cleaned_data)
    except AlreadyDone as done:
        return redirect(campaign_url(done.entry.campaign_id))
    return redirect(member.campaign)


@require_POST
@signed_in
def new_sample(request: HttpRequest, user: User) -> HttpResponse:
    if (ruleset := request.POST.get("ruleset", "")) not in Ruleset.values:
        raise BadRequest
    try:
        member = create_sample(user, ruleset, form_key(request, user))
    except AlreadyDone as done:
        return redirect(campaign_url(done.entry.campaign_id))
    return redirect(member.campaign)
