"""A campaign to test against, played through the site's own forms."""

import datetime
import json
from pathlib import Path

from django.apps import apps
from django.test import Client

from campaign.log import reading
from campaign.log.change import changing
from campaign.models import Campaign, Entry, Event, Member, Recorded, Side, User
from motorpool.actions.campaigns import create_campaign
from repairs.models import Job, Stock
from vehicles.actions.designs import add_designs
from vehicles.models import Person, Vehicle
from vehicles.queries.condition import condition_of
from vehicles.rules.design import from_json

DESIGNS = json.loads(Path(__file__).with_name("designs.json").read_text())
START = datetime.date(2349, 3, 1)
PASSWORD = "a long test password"


def day(number):
    return START + datetime.timedelta(number)


def new_user(name):
    user = User.objects.filter(username=name).first()
    return user or User.objects.create_user(name, password=PASSWORD)


class Seat:
    """One user's browser, pointed at a campaign. Paths are relative to the campaign's."""

    def __init__(self, user, campaign, member=None):
        self.user, self.member, self.base = user, member, campaign.url
        self.client = Client()
        self.client.force_login(user)

    def get(self, path="", **query):
        return self.client.get(self.base + path, query)

    def page(self, path="", **query):
        response = self.get(path, **query)
        assert response.status_code == 200, response.status_code
        return response.content.decode()

    def post(self, path, **data):
        return self.client.post(self.base + path, {k: _typed(v) for k, v in data.items()})

    def do(self, path, **data):
        """Submit a form that must be accepted."""
        response = self.post(path, **data)
        form = response.context and response.context.get("form")
        assert response.status_code == 302, form.errors.as_text() if form else response.status_code
        return response

    def refused(self, path, **data):
        """Submit a form that must record nothing. Returns its errors, by field."""
        entries = Entry.objects.count()
        response = self.post(path, **data)
        assert response.status_code == 200, response.status_code
        assert Entry.objects.count() == entries
        errors = response.context["form"].errors
        assert errors
        return {field: " ".join(messages) for field, messages in errors.items()}


def _typed(value):
    if isinstance(value, dict):
        return json.dumps(value)
    if isinstance(value, list):
        return [_typed(item) for item in value]
    return "" if value is None else getattr(value, "pk", value)


class Game(Seat):
    """The GM's seat at a new campaign, which has the test design and no people or stock."""

    def __init__(self, ruleset="living_steel", gm="gm", name="Operation Seven Swords"):
        member = create_campaign(new_user(gm), name, ruleset, START)
        super().__init__(member.user, member.campaign, member)
        self.id = member.campaign_id
        Campaign.objects.filter(pk=self.id).update(seed="tests")
        self.party, self.opposition = Side.objects.filter(campaign=self.id)
        with self.changing() as change:
            [self.design] = add_designs(change, [from_json(ruleset, DESIGNS[ruleset])])

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    def changing(self):
        return changing(self.id, self.user)

    def join(self, name="player", role="player", side=None):
        user = new_user(name)
        member = Member.objects.create(
            campaign_id=self.id, user=user, role=role, side=side or self.party
        )
        return Seat(user, member.campaign, member)

    def outsider(self):
        return Seat(new_user("outsider"), self.campaign)

    def edit(self, path, seat=None, **changes):
        """Open an edit form, change these fields and save it."""
        form = (seat or self).get(path).context["form"]
        (seat or self).do(path, **{field.name: field.value() for field in form} | changes)

    def settings(self, **changes):
        self.edit("edit/", **changes)

    def vehicle(self, name="Bessie", **more):
        self.do("vehicles/new/", **{"name": name, "design": self.design} | more)
        return Vehicle.objects.latest("id")

    def person(self, name="Ada", **more):
        self.do("people/new/", name=name, **more)
        return Person.objects.latest("id")

    def technician(self, name="Rosa", repair_skill=2, **more):
        return self.person(name, repair_skill=repair_skill, **more)

    def stock(self, quantity, part="spares", system=None, **more):
        system = system and self.system(system)
        self.do("stock/set/", part=part, system=system, quantity=quantity, **more)

    def in_stock(self, part="spares"):
        shelf = Stock.objects.filter(campaign=self.id, part=part)
        return sum(shelf.values_list("quantity", flat=True))

    def system(self, name):
        return self.design.systems.get(name=name, removed=False)

    def hit(self, vehicle, **shot):
        self.do(f"vehicles/{vehicle.pk}/hits/", **shot)
        return self.last_entry

    def damage(self, vehicle, function="Driver compartment: Steering", level="MIN"):
        """A loss by the GM's hand. Returns its job."""
        self.do(f"vehicles/{vehicle.pk}/losses/", functions=[function], level=level)
        jobs = Job.objects.filter(vehicle=vehicle, system_name=function.split(": ")[0])
        return jobs.latest("id")

    def advance(self, days=None, **more):
        self.do("advance/", from_date=self.campaign.date, days=days, **more)
        return self.last_entry

    def undo(self, entry=None, **more):
        self.do(f"log/{(entry or self.last_entry).pk}/undo/", **more)

    @property
    def last_entry(self):
        return Entry.objects.filter(campaign=self.id).latest("number")

    def condition(self, vehicle):
        return condition_of(fresh(vehicle), self.campaign.date)

    def status(self, vehicle):
        return self.condition(vehicle).status

    def words(self, **where):
        events = Event.objects.filter(campaign=self.id, **where).order_by("id")
        return [line.words for line in reading.lines(events)]


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def snapshot():
    """Everything that undo answers for."""
    return {
        (model.__name__, row["id"]): {k: v for k, v in row.items() if k not in model.unrecorded}
        for model in apps.get_models()
        if issubclass(model, Recorded)
        for row in model.objects.values()
    }
