"""What the combat tests share: stock shots, and ways to read what came of them."""

from campaign.log import reading
from combat.models import Battle, Question
from repairs.models import Job
from tests.game import DESIGNS
from vehicles.actions.designs import add_designs
from vehicles.rules.design import from_json

PASS, FAIL = [6, 6, 6], [1, 1, 1]  # Morale Checks


def aimed(system, pen=30, projectile="small_arms", rounds=1, automatic=False, **dice):
    figures = {"projectile": projectile, "pen": pen, "rounds": rounds, "automatic": automatic}
    return figures | {"aim": system, "dice": dice}


STEERING = aimed("Driver compartment", damage=9, functions=[6, 1, 6], repair=1)


# The Test Tank has armour 3.
def lead_shot(total, die, **dice):
    at_value = total - die
    ap = min(at_value, 8)
    return {"ap": ap, "precision": at_value - ap, "dice": {"damage": die, **dice}}


def bail_test(die, morale=PASS, **dice):
    return lead_shot(7, die, morale=morale, **dice)


def knock_out(morale=PASS):
    return lead_shot(9, 5, morale=morale)


STUN, PANIC, BREW_UP = lead_shot(4, 3), lead_shot(4, 2), lead_shot(9, 6)


def design(game, name="Variant", **figures):
    """The test design, with these figures changed."""
    ruleset = game.campaign.ruleset
    with game.changing() as change:
        [made] = add_designs(
            change, [from_json(ruleset, DESIGNS[ruleset] | figures | {"name": name})]
        )
    return made


def carrier(game, *passengers):
    vehicle = game.vehicle("Mule", design=design(game, passengers=6))
    return vehicle, *(game.person(name, vehicle=vehicle, role="passenger") for name in passengers)


def said(entry):
    return [line.words for line in reading.lines(entry.events.order_by("id"))]


def working(entry):
    return [step for line in reading.lines(entry.events.order_by("id")) for step in line.working]


def lost(game, vehicle):
    return {function for _, function in game.condition(vehicle).lost}


def aboard(game, vehicle):
    return [person.name for person in game.condition(vehicle).aboard]


def questions(game):
    return list(Question.listed_for(game.member))


def asks(game):
    return [question.asks for question in questions(game)]


def answer(game, question=None, **data):
    """Answer a question: the oldest, if none is given."""
    game.do(f"questions/{(question or questions(game)[0]).pk}/answer/", **data)
    return game.last_entry


def offered(game, question):
    form = game.get(f"questions/{question.pk}/answer/").context["form"]
    return {person.name for person in form.fields["people"].queryset}


def battle(game, *vehicles, enemies=0, **more):
    throwaways = {"design": [game.design], "count": [enemies]} if enemies else {}
    game.do("battles/new/", vehicles=list(vehicles), **throwaways, **more)
    return Battle.objects.latest("id")


def end(game, fight, endings=None):
    chosen = {f"ending-{vehicle.pk}": ending for vehicle, ending in (endings or {}).items()}
    game.do(f"battles/{fight.pk}/end/", **chosen)
    return game.last_entry


def rig(game, vehicle, function):
    """Jury-rig a lost function, by decree."""
    loss = next(loss for loss in game.condition(vehicle).losses if loss.function == function)
    game.do(f"losses/{loss.pk}/rig/")
    game.do(f"jobs/{Job.objects.latest('id').pk}/finish/")
