import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Entry, Event
from motorpool.api.calls import RESOURCES
from tests.api.busy import SHOTS, keep_busy
from tests.api.caller import Caller

LISTS = [f"{resource.route}/" for resource in RESOURCES] + ["log/", "tables/"]


def pages(api, path, **query):
    found = [api.get(path, **query)]
    while found[-1]["next"]:
        found.append(api.client.get(found[-1]["next"]).json())
    return [page["results"] for page in found]


def test_pages_hold_every_row_once_and_keep_their_filter(game, api):
    game.vehicle("Truck", how_many=5)
    game.vehicle("Raider", side=game.opposition)
    found = pages(api, "vehicles/", side=game.party.pk, page_size=2)
    assert [[row["name"][-1] for row in page] for page in found] == [["1", "2"], ["3", "4"], ["5"]]


@pytest.mark.parametrize("size", [1, 3, 500])
def test_the_log_runs_newest_first_and_no_entry_is_split(game, api, size):
    keep_busy(game)
    entries = [entry for page in pages(api, "log/", page_size=size) for entry in page]

    assert [e["id"] for e in entries] == [e.pk for e in Entry.objects.order_by("-number")]
    assert [x["words"] for e in reversed(entries) for x in e["events"]] == game.words()
    assert api.get(f"log/{entries[1]['id']}/") == entries[1]


def test_the_log_filters_by_subject_and_topic(game, api):
    bessie = keep_busy(game)
    [battle] = api.list("battles/")
    [driver] = api.list("people/", vehicle=bessie)

    def words(**query):
        return [x["words"] for e in reversed(api.list("log/", **query)) for x in e["events"]]

    assert words(vehicle=bessie) == game.words(vehicle_id=bessie)
    assert words(person=driver["id"]) == game.words(person_id=driver["id"])
    assert words(battle=battle["id"]) == game.words(battle_id=battle["id"])
    assert words(topic="time") == ["Game session 1 opens."]


def test_a_job_says_why_it_waits_and_then_when_it_will_be_done(game, api):
    job = game.damage(game.vehicle())
    assert api.get(f"jobs/{job.pk}/")["waiting"] == "no_technician"
    game.technician()
    [shown] = api.list("jobs/", state="open", vehicle=job.vehicle_id)
    assert (shown["waiting"], shown["done_on"], shown["place"]) == (None, "2349-03-02", 1)


def test_the_roster_filters_by_status_and_name(game, api):
    game.damage(game.vehicle())
    game.vehicle("Maud")
    assert [one["name"] for one in api.list("vehicles/", status="immobile")] == ["Bessie"]
    assert [one["name"] for one in api.list("vehicles/", name="AU")] == ["Maud"]


def test_unnamed_crew_are_listed_only_on_their_vehicle(game, api):
    [driver] = api.get(f"vehicles/{game.vehicle().pk}/")["seats"][0]["people"]
    assert driver["unnamed"]
    assert api.list("people/") == []


def queries(act):
    with CaptureQueriesContext(connection) as made:
        act()
    return len(made)


@pytest.mark.parametrize("role", ["gm", "player"])
def test_a_list_takes_the_same_few_queries_however_long(game, role):
    caller = Caller(game.join(role=role))
    keep_busy(game)
    short = {path: queries(lambda p=path: caller.client.get(caller.url(p))) for path in LISTS}
    keep_busy(game, "Maud")
    keep_busy(game, "Nell")
    long = {path: queries(lambda p=path: caller.client.get(caller.url(p))) for path in LISTS}
    assert long == short
    assert max(long.values()) <= 12


def test_a_hit_with_its_job_takes_few_queries(game, api):
    hits = f"vehicles/{game.vehicle().pk}/hits/"
    assert queries(lambda: api.create(hits, **SHOTS["living_steel"])) <= 24


@pytest.fixture
def secrets(game, api):
    """Everything that a player must not see is called SECRET. Returns the rows, by name."""
    ours, ghost = game.vehicle("Ours"), game.vehicle("SECRET ghost", hidden=True)
    theirs = game.vehicle("Raider", side=game.opposition)
    spy = game.technician("SECRET spy", hidden=True, vehicle=ours, role="passenger")
    rider = game.person("Rider", vehicle=ghost, role="passenger")
    game.damage(ghost)
    job = game.damage(ours, level="REP")
    game.stock(9)
    game.stock(1, "critical", "Driver compartment")
    api.post(f"jobs/{job.pk}/pin/", technician=spy)
    api.patch(f"vehicles/{ours.pk}/", gm_notes="SECRET note")
    api.patch(f"vehicles/{theirs.pk}/", notes="SECRET of theirs")
    api.patch(f"sides/{game.opposition.pk}/", name="SECRET side")
    game.advance(1)
    api.create("battles/", vehicles=[ours, ghost, theirs])
    api.patch(f"sessions/{api.create('sessions/')['id']}/", gm_notes="SECRET plan")
    api.create("weapons/", name="SECRET gun", projectile="he", pen=3)
    game.settings(players_run_workshop=True)
    return {"ours": ours, "ghost": ghost, "theirs": theirs, "spy": spy, "rider": rider, "job": job}


def test_no_list_tells_a_player_a_secret(game, api, secrets):
    player = Caller(game.join())
    report = f"battles/{api.list('battles/')[0]['id']}/report/"
    plan = f"sides/{game.party.pk}/plan/"
    everything = ["", *LISTS, report, plan, "sessions/since-last-time/"]
    assert "SECRET" in str([api.get(path) for path in everything])
    told = "".join(player.client.get(player.url(path)).content.decode() for path in everything)
    for secret in ("SECRET", "gm_notes", "seed"):
        assert secret not in told


def test_no_id_or_filter_gives_the_hidden_away(game, secrets):
    player, ghost = Caller(game.join()), secrets["ghost"].pk
    [job], [rider] = player.list("jobs/"), player.list("people/")
    [battle] = player.list("battles/")

    assert (job["technician"], job["pinned"], job["place"]) == (None, None, 1)
    assert (rider["vehicle"], rider["role"]) == (None, None)
    assert player.get(f"vehicles/{secrets['ours'].pk}/")["seats"][1]["people"] == []
    assert battle["vehicles"][1:] == [{"name": "Raider", "status": "ready", "states": []}]
    assert player.list("people/", vehicle=ghost) == []
    assert player.get(f"vehicles/{ghost}/", 404) == player.get("vehicles/999999/", 404)
    player.get(f"log/{Event.objects.filter(vehicle_id=ghost)[0].entry_id}/", 404)


def test_a_players_action_is_answered_with_only_the_events_they_may_see(game, secrets):
    player, pin = Caller(game.join()), f"jobs/{secrets['job'].pk}/pin/"
    assert player.refused(pin, technician=secrets["spy"]) == player.refused(pin, technician=999999)
    held = player.post(f"jobs/{secrets['job'].pk}/hold/")
    assert held["events"] == player.get(f"log/{held['entry']}/")["events"] != []


def test_the_plan_and_the_preview_say_what_is_coming_and_change_nothing(game, api):
    job, rosa = game.damage(game.vehicle()), game.technician()
    version = api.get()["version"]

    plan = api.get(f"sides/{game.party.pk}/plan/")
    assert plan["shifts"] == [
        {"date": "2349-03-02", "job": job.pk, "technician": rosa.pk, "hours": 4}
    ]
    preview = api.get("advance/preview/", until_ready=job.vehicle_id)
    assert preview["to_date"] == "2349-03-02"
    assert "Bessie" in preview["coming"][0]
    assert list(api.get("advance/preview/", 400)) == ["days"]
    assert api.get()["version"] == version

    game.advance(10)
    assert len(api.get("sessions/since-last-time/")["repaired"]) == 1


def test_a_battles_report_has_its_damage_and_jobs(game, api):
    keep_busy(game)
    [battle] = api.list("battles/")
    api.post(f"battles/{battle['id']}/end/")
    bessie = api.get(f"battles/{battle['id']}/report/")["vehicles"][0]
    assert bessie["damage"] == ["Nonessential electronics", "Steering"]
    assert (bessie["jobs"], bessie["ending"]) == (["Driver compartment (MAJ)"], "")
