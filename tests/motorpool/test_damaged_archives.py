"""A damaged archive is refused, with nothing written, or else it gives a campaign that works."""

import codecs
import json
import os
import random

import pytest
from django.db import transaction

from campaign.errors import Refusal
from motorpool.archive import format
from motorpool.archive.dump import dump
from motorpool.archive.restore import restore
from tests.game import new_user
from tests.motorpool import rich
from tests.motorpool.restored import Restored, every_row, play_on

pytestmark = pytest.mark.django_db

ODD = [None, True, False, 0, 1, -1, 2, 7, 10**4, 10**9, 2**63, 1.5, "", " ", "x", "x" * 101, [], {}]
ODD += ["\0", "<b>", "0001-01-01", "1000-01-01", "9899-12-31", "9999-12-31", "9999-12-31T23:59:59Z"]
MUTANTS = int(os.environ.get("MUTANTS", "40"))


@pytest.fixture
def archive():
    return json.loads(dump(rich.living_steel().id))


def refusal(document):
    user, text = (
        new_user("heir"),
        document if isinstance(document, bytes) else json.dumps(document).encode(),
    )
    before = every_row()
    with pytest.raises(Refusal) as raised:
        restore(user, text)
    assert every_row() == before
    return raised.value.message


def first(rows, **where):
    return next(row for row in rows if where.items() <= row.items())


def event(archive, kind):
    return first([event for entry in archive["log"] for event in entry["events"]], kind=kind)


@pytest.mark.parametrize(
    ("document", "said"),
    [
        (b"", "not a Motorpool archive"),
        (b"PK\x03\x04", "not a Motorpool archive"),
        (b"[1, 2]", "not a Motorpool archive"),
        (b'{"name": "something else"}', "not a Motorpool archive"),
        (b'{"format": "motorpool-campaign"}', "At version: expected `int`"),
        (b'{"format": "motorpool-campaign", "version": 1}', "missing required field `campaign`"),
        (b'{\n"format": "motorpool-campaign",\n"version": 1,,}', "At line 3: this is not JSON"),
        ("{}".encode("utf-16"), "UTF-8"),
        (b'{"format": "caf\xe9"}', "UTF-8"),
        (b'{"format": "\\ud800"}', "cannot be restored"),
        pytest.param(b'{"x":' + b"[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_file_that_is_no_archive_is_told_so(document, said):
    assert said in refusal(document)


def test_newer_format_asks_for_an_upgrade():
    newer = {"format": format.FORMAT, "version": format.VERSION + 1, "sides": "quite different"}
    assert "from a newer Motorpool" in refusal(newer)


def test_archive_saved_again_by_an_editor_still_opens(archive):
    archive["campaign"]["clock_note"] = "By hand."
    archive["vehicles"][0]["notes"] = "A backslash and then u0000 is no NUL: \\u0000"
    text = json.dumps(archive, indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert json.loads(dump(Restored(codecs.BOM_UTF8 + text.encode()).id)) == archive


def test_each_fault_is_named_with_its_place(archive):
    def faulty(edit):
        copy = json.loads(json.dumps(archive))
        edit(copy)
        return refusal(copy)

    faults = {
        "At vehicles[1].hidden: expected `bool`": lambda a: a["vehicles"][1].update(hidden="no"),
        "unknown field `player_id`": lambda a: a["vehicles"][0].update(player_id=1),
        "At vehicles[0] (Bessie): its side_id is 99": lambda a: a["vehicles"][0].update(side_id=99),
        "an earlier row has the same id": lambda a: a["sides"][1].update(id=1),
        "cannot hold the character": lambda a: a["sides"][0].update(name="a\0"),
        "its date must be from": lambda a: a["campaign"].update(date="9999-01-01"),
        "No row covers 12 or more": lambda a: a["campaign"]["tables"]["levels"][1].update(high=11),
        "No system is hit on 00": lambda a: first(a["systems"], low=0).update(low=1),
        "has no such system with": lambda a: a["losses"][0].update(system_id=1),
        "has no such seat": lambda a: first(a["people"], name="Bo").update(role="driver"),
        "repairs a system that has lost nothing": lambda a: a["losses"].clear(),
        "reserved parts that are not in stock": lambda a: a["stock"].clear(),
        "campaign's jobs_opened": lambda a: a["campaign"].update(jobs_opened=1),
        "numbers must rise": lambda a: a["log"].reverse(),
        "no kind of event called “dance”": lambda a: event(a, "lost").update(kind="dance"),
        "does not fit a “round” event": lambda a: event(a, "round")["data"].pop("damage"),
        "its vehicle_id is 999": lambda a: event(a, "lost").update(vehicle_id=999),
        "does not fit a “lost” event": lambda a: event(a, "lost")["data"].update(functions=[5]),
        "needs its vehicle": lambda a: event(a, "round").update(vehicle_id=0),
        "longer than": lambda a: event(a, "lost")["data"].update(more=[[]] * 100_000),
    }
    for said, edit in faults.items():
        assert said in faulty(edit)


def places(value):
    """Every (container, key) under a value."""
    for key in range(len(value)) if isinstance(value, list) else list(value):
        yield value, key
        if isinstance(value[key], list | dict):
            yield from places(value[key])


def mutate(archive, rng):
    """Mostly a value that belongs somewhere else, as that gets past the checks of type."""
    section = rng.choice(
        [key for key in archive if archive[key] and key not in ("format", "version")] + ["log"] * 3
    )
    holder, key = rng.choice(list(places(archive[section])))
    was = holder[key]
    match rng.randrange(8):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.append(was | {"id": 999} if isinstance(was, dict) and "id" in was else was)
        case 1 | 2:
            holder[key] = rng.choice(ODD)
        case 3 | 4 if isinstance(was, int):
            holder[key] = not was if isinstance(was, bool) else was + rng.choice([-2, -1, 1, 2])
        case _:
            others = [h[k] for h, k in places(archive) if k == key and h[k] != was]
            holder[key] = json.loads(json.dumps(rng.choice(others or ODD)))
    return f"{section}: {key} was {was!r:.80} in {holder!r:.400}"


@pytest.mark.parametrize("build", [rich.living_steel, rich.flying_lead])
def test_mutated_archive_is_refused_or_plays(build):
    """For a longer search, set MUTANTS to how many to try."""
    document, outcomes = dump(build().id), set()
    new_user("heir")
    before = every_row()
    for seed in range(MUTANTS):
        rng, archive = random.Random(seed), json.loads(document)
        done = mutate(archive, rng)
        with transaction.atomic():
            try:
                copy = Restored(json.dumps(archive).encode())
            except Refusal as refused:
                assert " At " in refused.message
                assert every_row() == before
                outcomes.add("refused")
                continue
            try:
                play_on(
                    copy, lambda rows, rng=rng: rng.sample(rows, min(len(rows), 2 + len(rows) // 3))
                )
            except Exception as error:
                error.add_note(f"Mutant {seed}. {done}")
                raise
            outcomes.add("played")
            transaction.set_rollback(True)
    assert outcomes == {"refused", "played"}
