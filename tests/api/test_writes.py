from campaign.models import Campaign, Entry
from tests.api.caller import Caller
from tests.game import DESIGNS, fresh
from vehicles.models import Person

NEW = {"name": "Second Front", "ruleset": "flying_lead", "date": "1944-06-06"}


def test_a_new_campaign_is_bare_unless_a_starter_is_asked_for(api):
    bare, starter = api.create("/campaigns/", **NEW), api.create("/campaigns/", **NEW, starter=True)

    assert (bare["date"], bare["role"], bare["facility"]) == ("1944-06-06", "owner", "workshop")
    assert not bare["clock"]["running"]
    for kind in ("people", "stock"):
        assert api.list(f"/campaigns/{bare['id']}/{kind}/") == []
        assert len(api.list(f"/campaigns/{starter['id']}/{kind}/")) == 1
    assert api.refused("/campaigns/").keys() == {"name", "ruleset", "date"}


def test_what_is_left_out_takes_its_default(game, api):
    job = game.damage(game.vehicle())

    assert api.create("people/", name="Rosa", repair_skill=2)["hours"] == 8
    assert api.create("orders/", part="spares")["quantity"] == 1
    assert api.create(f"vehicles/{job.vehicle_id}/copy/")["name"] == "Bessie 2"
    api.post(f"jobs/{job.pk}/hold/")
    assert fresh(job).held
    api.post(f"jobs/{job.pk}/hold/", held=False)
    assert not fresh(job).held


def test_closing_a_game_session_keeps_its_notes_and_starts_no_clock(api):
    session = api.create("sessions/", notes="The ambush.")["id"]
    api.post(f"sessions/{session}/close/")
    assert api.get(f"sessions/{session}/")["notes"] == "The ambush."
    assert not api.get()["clock"]["running"]


def test_a_patch_changes_only_what_is_sent_and_answers_with_the_row(game, api):
    player = game.join().member
    path = f"vehicles/{game.vehicle(hidden=True).pk}/"
    before = api.patch(path, notes="Pulls left.", away=True, player=player)

    assert api.patch(path, name="Bess") == before | {"name": "Bess"} == api.get(path)
    assert (before["hidden"], before["away"], before["player"]) == (True, True, player.pk)
    assert api.patch(path, player=None)["player"] is None
    assert api.patch("", use_parts=False) == api.get()
    assert (game.campaign.use_parts, game.campaign.auto_order) == (False, True)


def test_a_body_may_be_left_out_altogether(game, api):
    game.vehicle()
    assert game.client.post(api.url(f"log/{game.last_entry.pk}/undo/")).status_code == 200
    assert api.list("vehicles/") == []


def test_each_fault_is_named_by_its_field(game, api):
    hits = f"vehicles/{game.vehicle().pk}/hits/"

    assert api.refused("people/", name=["Ada"], repair_skill=7).keys() == {"name", "repair_skill"}
    assert "repair_skill" in api.refused("people/", name="Ada", skill=2)["skill"][0]
    assert list(api.refused("people/", name="Ada", role="driver")) == ["vehicle"]
    assert "lase, he, heat" in api.refused(hits, projectile="rock", pen=1)["projectile"][0]
    assert list(api.refused(hits, projectile="he", pen=True)) == ["pen"]
    assert list(api.refused(hits, projectile="he", pen=1, ap=3)) == ["ap"]
    assert list(api.refused(hits, projectile="he", pen=1, ask=True)) == ["ask"]
    assert api.refused("battles/", enemies=[{"design": "x"}])["enemies"][0].startswith("0.design:")


def test_a_seat_that_the_area_does_not_have_is_refused_after_the_fact(game, api):
    vehicle = game.vehicle()
    game.person(vehicle=vehicle, role="passenger")
    shot = {"projectile": "lase", "pen": 9, "dice": {"location": 20, "seat": 41}}
    assert "seat" in api.refused(f"vehicles/{vehicle.pk}/hits/", **shot)["dice"][0]


def test_an_unplayable_design_says_where(api):
    first, *rest = DESIGNS["living_steel"]["systems"]

    def faults(**changes):
        return api.refused("designs/", name="Bad", systems=[first | changes, *rest])["systems"]

    assert faults(hit_range=[0, 9]) == ["No system is hit on 10-14."]
    assert faults(pf=-1)[0].startswith("0.pf: Driver compartment")
    assert faults(pf="thick") == ["0.pf: A valid number is required."]


def test_a_design_can_be_sent_back_as_it_was_read(game, api):
    read = api.get(f"designs/{game.design.pk}/")
    copy = api.create("designs/", **read)
    for area in (*read["systems"], *copy["systems"]):
        del area["id"]
    assert copy == read | {"id": copy["id"], "name": "Test Truck 2"}


def test_undo_names_the_entries_in_its_way_and_can_take_them_along(game, api):
    vehicle, added = game.vehicle(), game.last_entry.pk
    game.damage(vehicle)

    [later] = api.refused(f"log/{added}/undo/", 409)["in_the_way"]
    assert later["id"] == game.last_entry.pk
    assert len(api.post(f"log/{added}/undo/", up_to=later["id"])["events"]) == 2
    assert "already been undone" in api.refused(f"log/{added}/undo/")["detail"]


def test_a_player_may_rename_their_own_and_nothing_more(game, api):
    seat = game.join()
    player, own, other = Caller(seat), game.vehicle(), game.vehicle("Other")
    api.patch(f"vehicles/{own.pk}/", player=seat.member)

    assert player.patch(f"vehicles/{own.pk}/", name="Mine")["name"] == "Mine"
    assert "hidden" in player.patch(f"vehicles/{own.pk}/", 403, hidden=True)["detail"]
    player.patch(f"vehicles/{other.pk}/", 403, name="Mine too")
    player.refused(f"vehicles/{own.pk}/hits/", 403, nonsense=1)
    player.refused("designs/", 403)
    Caller(game.outsider()).refused(f"vehicles/{own.pk}/hits/", 404)


def test_a_repeat_with_the_same_key_acts_once_and_gets_the_same_answer(game, api):
    hits, shot = f"vehicles/{game.vehicle().pk}/hits/", {"projectile": "he", "pen": 30}
    first = api.send("POST", hits, shot, key="one")
    entries = Entry.objects.count()
    again = api.send("POST", hits, dict(reversed(shot.items())), key="one")

    assert (again.status_code, again.json()) == (201, first.json())
    assert api.send("POST", hits, shot | {"pen": 31}, key="one").status_code == 422
    assert api.send("POST", "people/", shot, key="one").status_code == 422
    assert Entry.objects.count() == entries


def test_a_key_is_its_users_own_and_a_refusal_does_not_use_it_up(game, api):
    assert api.send("POST", "people/", {}, key="k").status_code == 400
    for caller in (api, Caller(game.join("co", role="gm"))):
        assert caller.send("POST", "people/", {"name": "Ada"}, key="k").status_code == 201
    assert Person.objects.filter(name="Ada").count() == 2


def test_a_campaign_or_a_design_is_made_once_for_a_key(api):
    for path, body in (("/campaigns/", NEW), ("designs/", DESIGNS["living_steel"])):
        first, again = (api.send("POST", path, body, key="k").json() for _ in range(2))
        assert first["id"] == again["id"]
    assert Campaign.objects.count() == 2
