"""What the GM hides reaches no player by any address, and what anyone types stays text."""

import pytest
from django.test import Client

from benchmarks.pages import rolled_back
from benchmarks.routes import routes, short
from campaign.models import Entry, Member, Side
from combat.models import Battle, Question, Weapon
from repairs.models import GameSession, Job, Order, Stock
from repairs.tasks import make_forecast
from tests.game import DESIGNS, Game
from vehicles.actions.designs import add_designs
from vehicles.models import Design, Loss, Person, SecretLink, System, Vehicle
from vehicles.rules.design import from_json

pytestmark = pytest.mark.django_db

MARKER = "xyzzy"
MARKUP = """<i id=x>'"&🚚"""

MODELS = {
    "vehicles": Vehicle,
    "people": Person,
    "jobs": Job,
    "losses": Loss,
    "orders": Order,
    "stock": Stock,
    "sides": Side,
    "battles": Battle,
    "questions": Question,
    "weapons": Weapon,
    "sessions": GameSession,
    "members": Member,
    "links": SecretLink,
    "log": Entry,
}
FULL_HIT = {"projectile": "he", "pen": 99, "aim": "Driver compartment", "dice": {"damage": 18}}


def addresses(game):
    """Every address under the campaign, with every id that could go in it."""
    in_use = Design.objects.filter(vehicles__campaign=game.id)
    ids = {step: model.objects.filter(campaign=game.id) for step, model in MODELS.items()}
    ids |= {"designs": in_use.distinct(), "systems": System.objects.filter(design__in=in_use)[:9]}
    yield "/"
    yield "/api/v1/campaigns/"
    for route in map(short, routes()):
        if "C/" not in route or "<" in route:
            continue
        address = "/" + route.replace("C/", game.base[1:])
        step = route.partition("/#")[0].rpartition("/")[2]
        if "#" not in route:
            yield address
        else:
            yield from (address.replace("#", str(row.pk)) for row in ids.get(step, ()))


def design_called(game, name, rename):
    data = DESIGNS["living_steel"] | {"name": name}
    systems = [
        system
        | {"name": rename(system["name"])}
        | {"functions": [f | {"name": rename(f["name"])} for f in system["functions"]]}
        for system in data["systems"]
    ]
    with game.changing() as change:
        return add_designs(change, [from_json("living_steel", data | {"systems": systems})])[0]


@pytest.fixture
def secrets():
    game = Game()
    game.settings(players_run_workshop=True)
    game.edit(f"sides/{game.opposition.pk}/edit/", name=f"{MARKER} side")
    ours = game.vehicle("Bessie")
    game.edit(f"vehicles/{ours.pk}/edit/", gm_notes=MARKER)
    design = design_called(game, f"{MARKER} design", lambda name: f"{MARKER} {name}")
    secret = game.vehicle(f"{MARKER} vehicle", design=design, hidden=True)
    foe = game.vehicle("Foe", side=game.opposition, design=design)
    game.edit(f"vehicles/{foe.pk}/edit/", notes=MARKER)
    lurker = game.vehicle(f"{MARKER} lurker", side=game.opposition, hidden=True)
    game.vehicle(f"{MARKER} reserve", side=game.opposition)
    game.person(f"{MARKER} enemy", vehicle=foe)
    game.person(f"{MARKER} stowaway", vehicle=ours, role="driver", hidden=True)
    game.technician("Rosa", vehicle=secret, role="passenger")
    ghost = game.technician(f"{MARKER} technician", hidden=True)
    game.stock(9)

    game.do("sessions/new/")
    game.do("battles/new/", vehicles=[ours, secret, foe, lurker])
    game.hit(ours, firer=lurker, save_as=f"{MARKER} gun", **FULL_HIT)
    game.do(f"questions/{Question.objects.get().pk}/answer/", outcome="wounded", days=30)
    for vehicle in (secret, foe):
        game.hit(vehicle, **FULL_HIT | {"aim": f"{MARKER} Power train"})
        game.damage(vehicle, f"{MARKER} Suspension: {MARKER} Wheels", "MAJ")
    job = game.damage(ours, "Suspension: Wheels", "MAJ")
    game.do(f"jobs/{job.pk}/pin/", technician=ghost)
    game.do(f"vehicles/{ours.pk}/fate/", fate="wreck", note=MARKER)
    game.do(f"log/{game.last_entry.pk}/hide/", hidden=True)
    game.undo(Entry.objects.get(hidden=True))
    game.do(f"sessions/{GameSession.objects.get().pk}/close/", gm_notes=MARKER)
    game.advance(1, stop_when_needed=True)
    return game


@pytest.mark.parametrize("later", ["in battle", "after it, with a forecast"])
def test_a_marker_in_every_hidden_field_reaches_no_player(secrets, later):
    game, player = secrets, secrets.join()
    if later != "in battle":
        game.do(f"battles/{Battle.objects.get().pk}/end/")
        game.advance(9)
        make_forecast(game.id)
    assert MARKER in game.page("workshop/") and MARKER in game.page("log/")

    seen = 0
    for address in addresses(game):
        with rolled_back():
            answers = [player.client.get(address, {"side": game.opposition.pk} if seen % 2 else {})]
            if answers[0].status_code != 404:
                answers.append(player.client.post(address, follow=True))
        for answer in answers:
            seen += answer.status_code == 200
            assert MARKER not in answer.content.decode().lower(), address
    assert seen > 60
    for query in ({"q": MARKER[:3]}, {"status": "immobile"}):
        assert MARKER not in player.page("vehicles/", **query) + player.page("people/", **query)


def test_nor_anyone_with_a_secret_link(secrets):
    secrets.do("links/new/", side=secrets.party)
    path = SecretLink.objects.get().path
    vehicles = Vehicle.objects.order_by("id")
    pages = [Client().get(path), *(Client().get(f"{path}{v.pk}/") for v in vehicles)]
    assert [page.status_code for page in pages] == [200, 200, 404, 404, 404, 404]
    assert not any(MARKER in page.content.decode() for page in pages)


def test_names_with_markup_quotes_and_emoji_stay_text_on_every_page():
    game = Game(name=MARKUP)
    game.edit(f"sides/{game.party.pk}/edit/", name=MARKUP)
    truck = game.vehicle(MARKUP, design=design_called(game, MARKUP, lambda name: MARKUP + name))
    game.edit(f"vehicles/{truck.pk}/edit/", notes=MARKUP, gm_notes=MARKUP)
    game.technician(MARKUP, vehicle=truck, role="passenger")
    game.do("sessions/new/", notes=MARKUP)
    game.do("battles/new/", name=MARKUP, vehicles=[truck])
    game.damage(truck, f"{MARKUP}Suspension: {MARKUP}Wheels", "REP")
    shot = FULL_HIT | {"aim": f"{MARKUP}Driver compartment", "save_as": MARKUP, "note": MARKUP}
    toast = game.client.get(game.do(f"vehicles/{truck.pk}/hits/", **shot).url).content.decode()
    game.advance(1)
    game.do("links/new/", vehicle=truck)

    pages = {"the toast": toast}
    for address in [*addresses(game), SecretLink.objects.get().path]:
        answer = game.client.get(address, {"projectile": "he", "pen": 9}, follow=True)
        if answer["Content-Type"].startswith("text/html"):
            pages[address] = answer.content.decode()
    assert [address for address, html in pages.items() if "<i id=x>" in html] == []
    assert [address for address, html in pages.items() if "&amp;lt;i id=x" in html] == []
    assert sum("&lt;i id=x&gt;" in html and "🚚" in html for html in pages.values()) > 60


def test_a_hidden_vehicles_unnamed_crew_and_its_jobs_give_nothing_away(game):
    player, secret = game.join(), game.vehicle(hidden=True)
    driver = Person.objects.get()
    for outcome in ("unhurt", "wounded"):
        game.hit(secret, **FULL_HIT)
        question = Question.objects.get(answer="")
        game.do(f"questions/{question.pk}/answer/", outcome=outcome, days=2)
    game.do("clock/start/", pace=1)
    game.advance(3, stop_when_needed=True)
    game.advance(3)
    assert "A job is blocked" in game.page("log/") and "fit again" in game.page("log/")
    seen = player.page("log/") + player.page("")
    assert "Unnamed" not in seen and "blocked" not in seen
    assert player.get(f"people/{driver.pk}/").status_code == 404


def test_a_person_who_changes_sides_leaves_their_notes_and_their_past_behind(game):
    old, new, ada = game.join("old"), game.join("new", side=game.opposition), game.person("Ada")
    game.edit(f"people/{ada.pk}/edit/", notes="Our plan")
    game.do(f"people/{ada.pk}/health/", health="wounded", days=3)
    game.edit(f"people/{ada.pk}/edit/", side=game.opposition, gm_notes="A turncoat")
    assert "is wounded for 3 days" in old.page("log/")
    page = new.page(f"people/{ada.pk}/")
    assert "Our plan" not in page and "is wounded for 3 days" not in page
    assert "Our plan" in game.page(f"people/{ada.pk}/")


def test_a_death_is_told_to_the_persons_side_though_their_vehicle_has_changed_hands(game):
    truck, player = game.vehicle(), game.join()
    game.person("Ada", vehicle=truck, role="driver")
    game.hit(truck, **FULL_HIT)
    game.edit(f"vehicles/{truck.pk}/edit/", side=game.opposition)
    game.do(f"questions/{Question.objects.get().pk}/answer/", outcome="killed")
    assert "Ada is killed" in player.page("log/")
