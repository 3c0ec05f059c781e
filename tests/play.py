"""Plays a campaign at random, through the form of each action."""

import contextlib
import datetime
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from campaign.errors import Refusal
from campaign.forms.base import EditForm
from campaign.models import Entry, Side
from campaign.views.actions import changing_as
from combat.models import Combatant
from motorpool.campaign_urls import ALL_ACTIONS
from repairs.actions.designs import move_vehicle, update_design
from repairs.rules.tables import Level, Part
from vehicles.models import Design, Vehicle
from vehicles.queries.condition import condition_of
from vehicles.queries.designs import spec
from vehicles.rules.design import Function
from vehicles.rules.refit import places

BYSTANDER = "Bystander"


@contextlib.contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def act(member, route, pk=None, **data):
    """What the site does with a form, less the HTTP. An edit gives only the fields it changes."""
    form_class = ALL_ACTIONS[route]
    with changing_as(member) as change:
        target = form_class.find(member, pk)
        if issubclass(form_class, EditForm):
            data = {field.name: field.value() for field in form_class(member, target)} | data
        form = form_class(member, target, data)
        if not form.is_valid():
            raise Refusal(form.errors.as_text())
        return form.perform(change)


class Player:
    """Each move fills in a form from what it offers. Nothing is ever done to the bystander."""

    def __init__(self, member, rng):
        self.member, self.rng = member, rng

    def play(self, route):
        """Says whether the move was accepted."""
        form_class = ALL_ACTIONS[route]
        target = self.member.campaign
        if form_class.model and not (target := self.pick(self.targets(route, form_class))):
            return False
        self.form = form_class(self.member, target)
        with contextlib.suppress(Refusal):
            act(self.member, route, target.pk, **MOVES[route][1](self))
            return True
        self.member.campaign.refresh_from_db()
        return False

    def redesign(self):
        """Give a vehicle another design, or edit its own. Losses with no place are dropped."""
        with contextlib.suppress(Refusal), changing_as(self.member) as change:
            if not (vehicle := self.pick(Vehicle.listed_for(self.member))):
                return False
            old = spec(vehicle.design_id)
            dropped = dict.fromkeys(places(old))
            if self.chance():
                condition = condition_of(vehicle, change.campaign.date)
                move_vehicle(change, condition, self.pick(Design.listed_for(self.member)), dropped)
            else:
                update_design(change, vehicle.design, self.altered(old), dropped)
            return True
        return False

    def altered(self, design):
        if self.member.campaign.flying_lead:
            systems = design.systems[: self.one_of(-1, None) if len(design.systems) > 3 else None]
            return replace(design, systems=systems, crew=self.one_of(1, 3), passengers=2)
        was = self.one_of(*design.systems)
        functions = (*was.functions[1:], Function(self.name(), needed_to="move"))
        figures = self.one_field(name=self.name(), functions=functions, seats=min(was.seats, 1))
        systems = [was._replace(**figures) if s == was else s for s in design.systems]
        return replace(design, systems=tuple(systems))

    def targets(self, route, form_class):
        rows = form_class.targets(self.member)
        if form_class.model is Entry:
            return rows.filter(events__kind__in=["round", "strike"], undone=False)
        if route.startswith("jobs/"):
            rows = rows.filter(state=form_class.needs_state)
            return rows.filter(hours_left=0) if route.endswith("roll/") else rows
        return rows

    def some(self, rows, most):
        rows = [row for row in rows.order_by("pk") if not _is_bystander(row)]
        return self.rng.sample(rows, min(len(rows), most))

    def pick(self, rows):
        return next(iter(self.some(rows, 1)), None)

    def row(self, name, chance=1):
        row = self.pick(self.form.fields[name].queryset) if self.chance(chance) else None
        return row and row.pk

    def rows(self, name, most):
        return [row.pk for row in self.some(self.form.fields[name].queryset, most)]

    def choice(self, name):
        return self.one_of(*([key for key, _ in self.form.fields[name].choices] or [""]))

    def one_of(self, *values):
        return self.rng.choice(values)

    def chance(self, chance=0.5):
        return self.rng.random() < chance

    def one_field(self, **values):
        return dict([self.one_of(*values.items())])

    def name(self):
        return f"Name {self.rng.randrange(1000)}"


def _is_bystander(row):
    return BYSTANDER in (str(row), str(getattr(row, "vehicle", "")))


def _nothing(p):
    return {}


def _hit(p):
    if p.member.campaign.flying_lead:
        return {"ap": p.one_of(0, 2, 3, 4, 5), "precision": p.one_of(0, 1)}
    rounds = p.one_of(1, 1, 3)
    return {
        "projectile": p.choice("projectile"),
        "pen": 8,
        "aim": p.choice("aim"),
        "rounds": rounds,
    }


def _answer(p):
    if "people" in p.form.fields:
        return {"people": p.rows("people", 2)}
    return {"outcome": p.choice("outcome"), "days": p.one_of(1, 4, 20)}


def _muster(p):
    enemies = [{"design": p.pick(Design.listed_for(p.member)).pk, "count": 1}]
    return {"vehicles": p.rows("vehicles", 2), "enemies": enemies if p.chance(0.3) else []}


def _endings(p):
    fought = Combatant.objects.filter(battle=p.form.target, vehicle__removed=False)
    return {"endings": {str(c.vehicle_id): p.one_of(*p.form.disposals) for c in p.some(fought, 1)}}


def _lot(p):
    side = p.row("side", 0.3)
    return {"side": side, "part": p.one_of(*Part, Part.SPARES), "system": p.row("system")}


def _advance(p):
    vehicle = p.row("until_ready", 0.2)
    return {
        "from_date": p.member.campaign.date,
        "days": None if vehicle else p.one_of(1, 1, 2, 8),
        "until_ready": vehicle,
        "stop_when_needed": p.chance(0.2),
    }


def _new_person(p):
    vehicle = p.row("vehicle", 0.6)
    role = p.choice("role") if vehicle else ""
    return {
        "name": p.name(),
        "vehicle": vehicle,
        "role": role,
        "repair_skill": p.one_of(None, 1, 3),
    }


def _seat_someone(p):
    person = p.row("person", 0.7)
    return {"person": person, "name": "" if person else p.name(), "role": p.choice("role")}


def _edit_vehicle(p):
    side, facility = p.row("side"), p.choice("facility")
    return p.one_field(notes=p.name(), hidden=True, side=side, away=p.chance(), facility=facility)


def _edit_person(p):
    skill = p.one_of(None, 0, 5)
    return p.one_field(name=p.name(), side=p.row("side"), repair_skill=skill, hours=p.one_of(4, 12))


def _settings(p):
    switches = {name: p.chance() for name in ("use_parts", "auto_order", "rolls_at_table")}
    return p.one_field(facility=p.choice("facility"), **switches)


def _close_session(p):
    next_session = timezone.localdate() + datetime.timedelta(7)
    return {"notes": p.name(), "days": p.one_of(0, 5), "next_session": next_session}


def _hours(p):
    return {"technician": p.row("technician"), "hours": p.one_of(2, 8), "roll": p.one_of(None, 18)}


# How often each action is tried, and how its form is filled in.
MOVES = {
    "edit/": (2, _settings),
    "sides/new/": (1, lambda p: {"name": p.name()}),
    "vehicles/new/": (
        2,
        lambda p: {"name": p.name(), "design": p.row("design"), "side": p.row("side", 0.3)},
    ),
    "vehicles/<int:pk>/copy/": (1, lambda p: {"name": p.name()}),
    "vehicles/<int:pk>/edit/": (3, _edit_vehicle),
    "vehicles/<int:pk>/fate/": (2, lambda p: {"fate": p.one_of("", "", "wreck", "gone")}),
    "vehicles/<int:pk>/remove/": (0.5, _nothing),
    "vehicles/<int:pk>/fill-seats/": (2, _nothing),
    "vehicles/<int:pk>/seats/": (3, _seat_someone),
    "people/new/": (3, _new_person),
    "people/<int:pk>/seat/": (
        2,
        lambda p: {"vehicle": p.row("vehicle", 0.7), "role": p.choice("role")},
    ),
    "people/<int:pk>/aboard/": (1, lambda p: {"aboard": p.chance()}),
    "people/<int:pk>/health/": (2, lambda p: {"health": p.choice("health"), "days": 3}),
    "people/<int:pk>/edit/": (2, _edit_person),
    "people/<int:pk>/remove/": (1, _nothing),
    "vehicles/<int:pk>/hits/": (10, _hit),
    "vehicles/<int:pk>/hits/again/": (2, _nothing),
    "vehicles/<int:pk>/out/": (1, _nothing),
    "vehicles/<int:pk>/in/": (4, _nothing),
    "vehicles/<int:pk>/activate/": (1, lambda p: {"actions": 2, "repair": p.choice("repair")}),
    "vehicles/<int:pk>/state/": (1, lambda p: {"shock": p.choice("shock"), "quality": 5}),
    "questions/<int:pk>/answer/": (5, _answer),
    "log/<int:pk>/put-right/": (3, _nothing),
    "weapons/new/": (1, lambda p: {"name": "Gun", "projectile": "he", "pen": 4, "ap": 2}),
    "weapons/<int:pk>/remove/": (1, _nothing),
    "battles/new/": (2, _muster),
    "battles/<int:pk>/join/": (1, _muster),
    "battles/<int:pk>/edit/": (1, lambda p: {"name": p.name()}),
    "battles/<int:pk>/end/": (3, _endings),
    "vehicles/<int:pk>/losses/": (
        5,
        lambda p: {"functions": [p.choice("functions")], "level": p.one_of(*Level)},
    ),
    "vehicles/<int:pk>/strip/": (2, lambda p: {"system": p.choice("system")}),
    "losses/<int:pk>/clear/": (2, _nothing),
    "losses/<int:pk>/verdict/": (1, lambda p: {"note": p.name()}),
    "losses/<int:pk>/rig/": (3, _nothing),
    "jobs/<int:pk>/hold/": (2, lambda p: {"held": not p.form.target.held}),
    "jobs/<int:pk>/move/": (2, lambda p: {"ahead_of": p.row("ahead_of", 0.7)}),
    "jobs/<int:pk>/pin/": (2, lambda p: {"technician": p.row("technician", 0.8)}),
    "jobs/<int:pk>/cancel/": (2, _nothing),
    "jobs/<int:pk>/reopen/": (8, _nothing),
    "jobs/<int:pk>/level/": (1, lambda p: {"level": p.one_of(*Level)}),
    "jobs/<int:pk>/finish/": (2, _nothing),
    "jobs/<int:pk>/hours/": (4, _hours),
    "jobs/<int:pk>/roll/": (12, lambda p: {"roll": p.one_of(None, 3, 18)}),
    "jobs/<int:pk>/donor/": (1, lambda p: {"donor": p.row("donor")}),
    "stock/set/": (4, lambda p: _lot(p) | {"quantity": p.one_of(0, 1, 2, 5)}),
    "orders/new/": (1, lambda p: _lot(p) | {"quantity": 2}),
    "orders/<int:pk>/cancel/": (1, _nothing),
    "sides/<int:pk>/order-missing/": (2, _nothing),
    "advance/": (6, _advance),
    "clock/start/": (2, lambda p: {"pace": 1, "days": 9}),
    "clock/resume/": (1, _nothing),
    "clock/stop/": (1, _nothing),
    "sessions/new/": (2, _nothing),
    "sessions/<int:pk>/close/": (3, _close_session),
    "sessions/<int:pk>/edit/": (1, lambda p: {"notes": p.name()}),
}


def any_move(rng, moves=MOVES):
    return rng.choices(list(moves), [MOVES[route][0] for route in moves])[0]


def muster(game):
    """Something to play with: vehicles on both sides, each side's technicians, and spares."""
    sides = list(Side.objects.filter(campaign=game.id))
    for name, side in zip("ABC", [sides[0], *sides], strict=True):
        act(game.member, "vehicles/new/", name=name, design=game.design.pk, side=side.pk)
        act(game.member, "people/new/", name=f"Mechanic {name}", repair_skill=1, side=side.pk)
    act(game.member, "stock/set/", part="spares", quantity=3)
