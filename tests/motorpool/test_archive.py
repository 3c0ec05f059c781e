import json
import os
import threading
from pathlib import Path

import msgspec
import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from campaign.log import reading
from campaign.models import Campaign, Entry, Event, Member, Recorded, Ruleset, Side
from combat.forms.shot import ShotForm
from motorpool.actions import deletion
from motorpool.actions.samples import create_sample
from motorpool.archive import dump as dumping
from motorpool.archive import format
from motorpool.archive import restore as restoring
from motorpool.archive.dump import CLOCK_NOTE, dump
from motorpool.archive.sections import ENTRY_FIELDS, SECTIONS, columns
from motorpool.models import Webhook
from repairs.models import Forecast, Job
from repairs.queries.outlook import stored_outlook
from repairs.tasks import clocks_due, make_forecast
from tests.game import Game, Seat, new_user, snapshot
from tests.motorpool import rich
from tests.motorpool.restored import Restored, every_row, play_on
from vehicles.models import Vehicle

pytestmark = pytest.mark.django_db

FIXTURES = Path(__file__).with_name("archives")
both_games = pytest.mark.parametrize("build", [rich.living_steel, rich.flying_lead])

# What an archive leaves out, on purpose. A restore sets these itself.
LEFT_OUT = {
    Campaign: {"id", "clock_due", "forecast_due", "news_noticed", "deleted_at"},
    Entry: {"id", "campaign_id", "actor_id", "before", "footprint", "key", "answer"},
    Event: {"id", "campaign_id", "entry_id"},
}
LEFT_OUT_OF_ROWS = {"campaign_id", "ruleset", "player_id", "starter"}


def upload(seat, document, **more):
    file = SimpleUploadedFile("campaign.json", document)
    return seat.client.post("/restore/", {"archive": file, **more})


def log_as_seen(member):
    return [
        (told.number, told.at, told.actor, told.hidden, told.undone, [x[1:] for x in told.lines])
        for told in reading.newest(Event.visible_to(member)).entries
    ]


def forecast(game):
    make_forecast(game.id)
    sides = Forecast.objects.filter(side__campaign=game.id).values_list("side", flat=True)
    outlook = stored_outlook(game.campaign, list(sides))
    jobs = dict(Job.objects.filter(campaign=game.id).values_list("id", "number"))
    names = dict(Vehicle.objects.filter(campaign=game.id).values_list("id", "name"))
    return (
        {jobs[pk]: (wait, outlook.finishes.get(pk)) for pk, wait in outlook.waits.items()},
        {names[pk]: dates for pk, dates in outlook.likely.items()},
    )


def test_every_game_model_is_archived():
    recorded = {model for model in apps.get_models() if issubclass(model, Recorded)}
    assert recorded == {Campaign} | {section.model for section in SECTIONS}


def test_every_field_is_archived_or_left_out_on_purpose():
    archived = {section.model: section.fields for section in SECTIONS} | {
        Campaign: format.Campaign.__struct_fields__,
        Entry: ENTRY_FIELDS,
        Event: format.Event.__struct_fields__,
    }
    for model, fields in archived.items():
        assert not columns(model).keys() - fields - LEFT_OUT.get(model, LEFT_OUT_OF_ROWS), model
    assert set(format.Shot.__struct_fields__) == set(ShotForm.base_fields)


def test_every_choice_that_a_model_offers_can_be_restored():
    for section in SECTIONS:
        for field in msgspec.structs.fields(section.row):
            for value, _ in section.fields[field.name].choices or ():
                assert msgspec.convert(value, field.type) == value


@both_games
def test_restored_campaign_has_the_same_state_log_and_forecast(build):
    game = build()
    if game.campaign.clock_running:
        game.do("clock/stop/")
    document = game.get("archive/download/").content
    copy = Restored(document)

    assert dump(copy.id) == document
    assert forecast(copy) == forecast(game) != ({}, {})
    assert log_as_seen(copy.member) == log_as_seen(game.member)
    for sides in zip(*(Side.objects.filter(campaign=g.id) for g in (game, copy)), strict=True):
        ours, theirs = (Member(campaign=s.campaign, side=s, role="player") for s in sides)
        assert log_as_seen(theirs) == log_as_seen(ours)


def test_future_dice_are_the_same():
    game = rich.living_steel()
    copy = Restored(dump(game.id))
    advances = [g.advance(60) for g in (game, copy)]
    ours, theirs = (
        [x[1:] for x in reading.lines(e.events.exclude(kind="clock_stopped").order_by("id"))]
        for e in advances
    )
    assert ours == theirs
    assert sum(kind.startswith("roll_") for _, kind, *_ in ours) >= 3


@both_games
def test_playing_the_copy_leaves_the_original_alone(build):
    game = build()
    before = snapshot(), dump(game.id)
    play_on(Restored(before[1]))
    assert before[0].items() <= snapshot().items()
    assert dump(game.id) == before[1]


def test_anyone_signed_in_restores_as_owner_with_the_clock_stopped():
    game = rich.living_steel()
    game.join("player")
    Campaign.objects.update(clock_due=timezone.now())
    other = game.outsider()
    response = upload(other, game.get("archive/download/").content)

    [member] = Member.objects.exclude(campaign=game.id)
    assert (response.url, member.user, member.role) == (member.campaign.url, other.user, "owner")
    assert clocks_due() == [game.id]
    assert member.campaign.clock_note == CLOCK_NOTE
    Seat(other.user, member.campaign).do("clock/resume/")


def test_form_sent_twice_restores_once(game):
    first, second = (upload(game, dump(game.id), key="once") for _ in range(2))
    assert (first.url, Campaign.objects.count()) == (second.url, 2)


def test_restored_entry_is_too_old_to_undo_but_a_new_one_is_not(game):
    game.vehicle()
    copy = Restored(dump(game.id))
    assert "too old to undo" in copy.refused(f"log/{copy.last_entry.pk}/undo/")["__all__"]
    copy.advance(3)
    copy.undo()
    assert copy.campaign.date == game.campaign.date


def test_subject_that_an_undo_deleted_points_at_nothing_after_a_restore(game):
    game.vehicle("Mistake", hidden=True)
    game.undo()
    game.vehicle("Bessie")
    copy = Restored(dump(game.id))
    [undone] = Event.objects.filter(campaign=copy.id, entry__undone=True)
    assert undone.vehicle_id == format.NO_LONGER
    assert "Mistake" not in str(log_as_seen(copy.join().member))


def test_last_shot_is_fired_again_by_the_copy_of_its_firer():
    copy = Restored(dump(rich.living_steel().id))
    assert (
        copy.campaign.last_shot["firer"] == Vehicle.objects.get(campaign=copy.id, name="Bessie").pk
    )


def test_archive_holds_no_secret_and_no_member(game):
    player = game.join("quiet-player")
    game.edit(f"vehicles/{game.vehicle().pk}/edit/", player=player.member, key="request-key")
    Webhook.objects.create(campaign_id=game.id, side=game.party, address="secret-address", told=0)
    text = dump(game.id).decode()
    for secret in ("quiet-player", "secret-address", game.user.password, game.last_entry.key):
        assert secret not in text


def test_only_gms_download(game):
    response = game.join("co", "gm").get("archive/download/")
    name = "operation-seven-swords-2349-03-01.json"
    assert response["Content-Disposition"] == f'attachment; filename="{name}"'
    assert response["Cache-Control"] == "no-store"
    for path in ("archive/", "archive/download/"):
        assert game.join("player" + path).get(path).status_code == 403
        assert game.outsider().get(path).status_code == 404
    assert "archive/download/" in game.page("archive/")


def test_restore_needs_an_account(client):
    assert client.post("/restore/").url.startswith("/accounts/login/")


def test_refused_upload_says_why_and_writes_nothing(game):
    before = every_row()
    response = upload(game, dump(game.id)[:-200])
    assert "the file is cut short" in response.text
    assert every_row() == before


def test_interrupted_restore_shows_to_nobody_and_is_purged(game, monkeypatch):
    before = every_row()
    monkeypatch.setattr(restoring, "_write_log", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        restoring.restore(game.user, dump(game.id))
    assert (Member.objects.count(), list(deletion.expired())) == (1, [])

    later = timezone.now() + restoring.TIME_ALLOWED
    monkeypatch.setattr(timezone, "now", lambda: later)
    deletion.purge(deletion.expired().get().pk)
    assert every_row() == before


@pytest.mark.django_db(transaction=True)
def test_archive_is_of_one_moment_and_keeps_no_writer_waiting(monkeypatch):
    game = Game()
    before, read_rows = dump(game.id), dumping._rows

    def play():
        game.damage(game.vehicle())
        connection.close()

    def rows(section, *rest):
        if section.key == "people":
            writer = threading.Thread(target=play)
            writer.start()
            writer.join()
        return read_rows(section, *rest)

    monkeypatch.setattr(dumping, "_rows", rows)
    assert dump(game.id) == before
    assert Job.objects.count() == 1


def test_queries_do_not_grow_with_the_campaign(django_assert_max_num_queries):
    game = rich.living_steel()
    with django_assert_max_num_queries(len(SECTIONS) + 3):
        document = dump(game.id)
    with django_assert_max_num_queries(4 * (len(SECTIONS) + 2) + 8):
        restoring.restore(game.user, document)


def test_rows_past_one_batch_keep_their_order_and_references(monkeypatch):
    monkeypatch.setattr(restoring, "BATCH", 3)
    document = dump(rich.flying_lead().id)
    assert dump(Restored(document).id) == document


@both_games
def test_this_format_has_a_fixture(build):
    """Set WRITE_ARCHIVES=1 to write it. Never rewrite one of a format that has been released."""
    path = FIXTURES / f"format-{format.VERSION}-{build.__name__.replace('_', '-')}.json"
    document = dump(build().id)
    if os.environ.get("WRITE_ARCHIVES"):
        path.write_bytes(document)
    assert json.loads(path.read_bytes()).keys() == json.loads(document).keys()


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.json")), ids=lambda path: path.stem)
def test_archive_of_every_format_opens_and_plays(path):
    copy, archived = Restored(path.read_bytes()), json.loads(path.read_bytes())
    vehicles = Vehicle.objects.filter(campaign=copy.id).order_by("id")
    assert [v.name for v in vehicles] == [v["name"] for v in archived["vehicles"]]
    assert len(copy.words()) == sum(len(entry["events"]) for entry in archived["log"])
    play_on(copy)


@pytest.mark.parametrize("ruleset", Ruleset.values)
def test_sample_campaign_comes_back_the_same(ruleset):
    document = dump(create_sample(new_user("gm"), ruleset).campaign_id)
    assert json.loads(dump(Restored(document).id))["log"] == json.loads(document)["log"]
