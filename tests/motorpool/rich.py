"""Campaigns with something in every state that an archive has to carry."""

from combat.actions.tables import set_table
from combat.models import Battle, Question
from repairs.models import GameSession, Job
from tests.game import Game, day, fresh
from vehicles.models import Loss

STEERING = {"location": 7, "damage": 9, "functions": [4, 1, 2], "repair": 3}


def living_steel():
    game = Game("living_steel", name="Seven Swords: «Ünïcode» & <b>")
    game.do("sides/new/", name="Militia")
    with game.changing() as change:
        levels = [
            {"low": None, "high": 9, "level": "MIN"},
            {"low": 10, "high": None, "level": "MAJ"},
        ]
        set_table(change, "levels", levels)
    bessie, donor, mule = (game.vehicle(name) for name in ("Bessie", "Donor", "Mule 🚚"))
    ghost = game.vehicle("Ghost", hidden=True)
    rosa, omar = game.technician("Rosa"), game.technician("Omar", 1, hours=4)
    ada = game.person("Ada", vehicle=bessie, role="driver")
    bo = game.person("Bo", vehicle=bessie, role="passenger")
    game.person("Spy", hidden=True)
    game.edit(f"vehicles/{mule.pk}/edit/", facility="depot", notes="Slow.", gm_notes="Bugged.")
    game.stock(5)
    game.stock(1, "critical", "Power train")
    game.vehicle("Mistake")
    game.undo()

    game.do("sessions/new/", notes="The ambush.")
    raider = game.vehicle("Raider", side=game.opposition)
    game.do("battles/new/", name="Ford", vehicles=[bessie, raider])
    game.hit(bessie, projectile="lase", pen=12, dice=STEERING, firer=raider, save_as="Lase rifle")
    game.do(f"questions/{Question.objects.latest('id').pk}/answer/", outcome="killed")
    assert fresh(ada).dead
    game.do(f"people/{bo.pk}/health/", health="wounded", days=40)
    game.do(f"battles/{Battle.objects.latest('id').pk}/end/")
    game.do(f"sessions/{GameSession.objects.latest('id').pk}/close/", gm_notes="They suspect.")

    motor = game.damage(mule, "Power train: Motor", "REP")
    game.do(f"jobs/{motor.pk}/pin/", technician=omar)
    game.damage(ghost, "Suspension: Wheels", "NO_REP")
    game.do(f"log/{game.last_entry.pk}/hide/", hidden=True)
    held = game.damage(bessie, "Suspension: Springs", "MAJ")
    game.do(f"jobs/{held.pk}/hold/", held=True)
    game.do(f"losses/{Loss.objects.get(vehicle=mule).pk}/rig/")
    game.do(f"vehicles/{donor.pk}/fate/", fate="wreck")
    game.advance(3)
    game.do(f"vehicles/{donor.pk}/strip/", system="Suspension")
    doors = game.damage(mule, "Passenger area: Doors", "MIN")
    game.do(f"jobs/{doors.pk}/hours/", technician=rosa, hours=2)
    game.do("orders/new/", part="spares", quantity=3, arrives=day(9))
    game.do(f"vehicles/{game.vehicle('Sold').pk}/remove/")

    game.do("battles/new/", name="Ridge", vehicles=[bessie, raider])
    burst = {"location": 20, "damage": 3}
    game.hit(bessie, projectile="lase", pen=12, aim="Passenger area", automatic=True, dice=burst)
    game.hit(raider, projectile="he", pen=30, dice=STEERING, firer=bessie)
    game.do("clock/start/", pace=2, days=30)
    return game


def flying_lead():
    game = Game("flying_lead", name="The Ardennes")
    game.settings(rolls_at_table=True)
    able, baker, charlie, dog, easy = (
        game.vehicle(name) for name in ("Able", "Baker", "Charlie", "Dog", "Easy")
    )
    prize = game.vehicle("Prize", side=game.opposition)
    game.technician("Rosa")
    game.stock(2)
    game.do("battles/new/", name="Crossroads", vehicles=[able, baker, prize])
    passed, failed = [6, 6, 6], [1, 1, 1]
    game.hit(able, ap=3, dice={"damage": 4, "morale": passed})
    game.hit(baker, ap=2, dice={"damage": 5, "morale": failed, "pick": 2})
    game.hit(prize, ap=8, dice={"damage": 2, "morale": passed})
    ending = {f"ending-{prize.pk}": f"captured:{game.party.pk}"}
    game.do(f"battles/{Battle.objects.latest('id').pk}/end/", **ending)
    game.advance(2)
    assert Job.objects.filter(vehicle=able, state="open", hours_left=0).exists()

    game.do("sessions/new/")
    game.do("battles/new/", name="Bridge", vehicles=[baker, charlie, dog, easy])
    game.hit(charlie, ap=8, dice={"damage": 6})
    game.hit(dog, ap=1, dice={"damage": 3})
    game.hit(dog, ap=4, dice={"damage": 2, "morale": passed})
    game.do(f"vehicles/{dog.pk}/activate/", actions=2, repair="jammed")
    game.hit(baker, ap=2, dice={"damage": 2})
    game.hit(easy, ap=8, dice={"damage": 1, "morale": failed}, save_as="88 mm")
    return game
