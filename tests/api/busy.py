"""A campaign with at least one of everything that the API can show."""

from tests.api.caller import Caller

SHOTS = {
    "living_steel": {
        "projectile": "he",
        "pen": 30,
        "aim": "Driver compartment",
        "dice": {"damage": 5, "functions": [1, 1, 6], "repair": 1},
    },
    "flying_lead": {"ap": 4, "dice": {"damage": 5, "morale": [1, 1, 1]}},
}


def keep_busy(game, name="Bessie"):
    """Returns the vehicle that was hit."""
    api, ruleset = Caller(game), game.campaign.ruleset
    vehicle = api.create("vehicles/", name=name, design=game.design)["id"]
    api.create("vehicles/", name=f"{name}'s twin", design=game.design)
    api.create("people/", name=f"{name}'s driver", vehicle=vehicle, role="driver")
    api.create("people/", name=f"{name}'s mechanic", repair_skill=2)
    api.post("stock/set/", part="spares", quantity=9)
    api.create("orders/", part="critical", system=game.design.systems.first())
    api.create("battles/", vehicles=[vehicle], enemies=[{"design": game.design, "count": 2}])
    api.create(f"vehicles/{vehicle}/hits/", **SHOTS[ruleset], save_as=f"{name}'s bane")
    api.create("invitations/")
    api.create("links/", vehicle=vehicle)
    if not api.list("sessions/"):
        api.create("sessions/", notes="The ambush.")
    return vehicle
