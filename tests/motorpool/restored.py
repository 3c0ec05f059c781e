"""A restored campaign, and a trial of whether it can be played."""

import re
from collections import Counter

from django.apps import apps
from django.urls import URLResolver

from campaign.models import Entry, Side
from combat.models import Battle, Question
from combat.rules.tables import PROJECTILES
from motorpool import campaign_urls
from motorpool.archive.restore import restore
from repairs.models import Forecast, GameSession, Job, Order
from repairs.tasks import _forecasts
from tests.game import Game, Seat, new_user
from vehicles.models import Design, Loss, Person, Vehicle

OWNERS = {
    "battles": Battle,
    "designs": Design,
    "jobs": Job,
    "log": Entry,
    "losses": Loss,
    "orders": Order,
    "people": Person,
    "questions": Question,
    "sessions": GameSession,
    "sides": Side,
    "vehicles": Vehicle,
}


class Restored(Game):
    def __init__(self, document, gm="heir"):
        member = restore(new_user(gm), document)
        Seat.__init__(self, member.user, member.campaign, member)
        self.id, self.party = member.campaign_id, member.side


def every_row():
    ours = ("campaign", "vehicles", "repairs", "combat", "motorpool")
    models = [model for model in apps.get_models() if model._meta.app_label in ours]
    return Counter({model.__name__: model.objects.count() for model in models})


def routes(patterns=campaign_urls.urlpatterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def paths(game, actions=False):
    """Every page of the campaign, for every row; or else every action's form."""
    for route in routes():
        if (route in campaign_urls.ALL_ACTIONS) != actions:
            continue
        if "<" not in route:
            yield route
        elif re.fullmatch(r"\w+/<int:pk>/[^<]*", route) and (
            model := OWNERS.get(route.split("/")[0])
        ):
            for pk in model.objects.filter(campaign=game.id).values_list("pk", flat=True):
                yield route.replace("<int:pk>", str(pk))


def play_on(game, pick=list):
    """The test client raises whatever a view does. `pick` chooses among the pages and rows."""
    seats = [game, game.join(f"player-{game.id}")]
    for path in pick(list(paths(game))):
        for seat in seats:
            assert seat.get(path).status_code < 500, path
    Forecast.objects.bulk_create(_forecasts(game.campaign))

    for entry in pick(
        list(Entry.objects.filter(campaign=game.id, events__kind__in=["round", "strike"]))
    ):
        game.post(f"log/{entry.pk}/put-right/")
    for question in pick(list(Question.listed_for(game.member))):
        game.do(f"questions/{question.pk}/answer/", outcome="wounded", days=3)
    shot = {"ap": 6} if game.campaign.flying_lead else {"projectile": projectile(game), "pen": 99}
    for vehicle in pick(list(Vehicle.listed_for(game.member).exclude(fate="gone"))):
        game.post(f"vehicles/{vehicle.pk}/hits/again/")
        game.post(f"vehicles/{vehicle.pk}/hits/", **shot)
    for job in pick(list(Job.objects.filter(campaign=game.id, state="open")))[:1]:
        game.do(f"jobs/{job.pk}/finish/")
    for battle in Battle.objects.filter(campaign=game.id, ended=False):
        game.do(f"battles/{battle.pk}/end/")
    game.post("advance/", from_date=game.campaign.date, days=90)


def projectile(game):
    return PROJECTILES.rows(game.campaign.tables)[0]["key"]
