"""A prepared query gives just what the ORM gives."""

import pytest

from campaign.models import Event, Member
from campaign.prepared import MOST_IDS, prepared
from repairs.models import Job
from tests.game import Game
from vehicles.models import Person, Vehicle


def test_it_gives_models_with_their_joins(game, django_assert_num_queries):
    jobs = [game.damage(game.vehicle(name)) for name in "AB"]
    find = prepared(lambda pk: Job.objects.filter(pk=pk).select_related("vehicle", "pinned"))
    for job, name in zip(jobs, "AB", strict=True):
        with django_assert_num_queries(1):
            [found] = find(job.pk)
            assert (found.vehicle.name, found.pinned) == (name, None)
        assert found.values() == job.values() == found.stored


def test_it_converts_dates_times_json_and_booleans(game):
    game.damage(game.vehicle())

    def build(pk):
        events = Event.objects.filter(campaign_id=pk).order_by("id")
        return events.values_list("date", "entry__at", "data", "gm_only", "vehicle_id")

    assert repr(prepared(build)(game.id)) == repr(list(build(game.id)))


@pytest.mark.parametrize("how_many", [0, 1, 2, 3, 5, 8, MOST_IDS + 1])
def test_it_takes_any_number_of_ids(game, how_many):
    game.vehicle(how_many=9)
    ids = list(Vehicle.objects.values_list("id", flat=True))

    def build(wanted, campaign):
        found = Vehicle.objects.filter(pk__in=wanted, campaign=campaign)
        return found.order_by("-id").values_list("name", flat=True)

    find = prepared(build)
    for start in (ids[0], ids[3]):
        wanted = range(start, start + how_many)
        assert find(wanted, game.id) == list(build(wanted, game.id))


def test_each_member_sees_their_own_rows_whoever_asked_first(game):
    other = Game(gm="another")
    other.person("Elsewhere")
    game.person("Ours"), game.person("Secret", hidden=True)
    game.person("Theirs", side=game.opposition)
    names = prepared(lambda m: Person.visible_to(m).order_by("id").values_list("name", flat=True))
    foe = Member(campaign_id=game.id, side=game.opposition, role="player")
    assert names(game.member) == ["Ours", "Secret", "Theirs"]
    assert names(game.join().member) == ["Ours"]
    assert names(foe) == ["Theirs"]
    assert names(other.member) == ["Elsewhere"]


def test_keywords_shape_the_query(game):
    game.vehicle(how_many=3)
    first = prepared(lambda pk, *, size: Vehicle.objects.filter(campaign=pk).order_by("id")[:size])
    assert [len(first(game.id, size=size)) for size in (1, 2, 1)] == [1, 2, 1]


def test_an_id_too_large_for_the_database_finds_nothing(game):
    assert prepared(lambda pk: Vehicle.objects.filter(pk=pk))(10**30) == []


def test_text_is_matched_exactly(game):
    game.vehicle("A"), game.vehicle("2000000000")
    named = prepared(lambda name: Vehicle.objects.filter(name=name).values_list("name", flat=True))
    assert [named(name) for name in ("A", "2000000000", "%")] == [["A"], ["2000000000"], []]


def test_a_filter_that_nothing_can_pass_finds_nothing(game):
    game.vehicle()
    assert prepared(lambda pk: Vehicle.objects.filter(campaign=pk, pk__in=[]))(game.id) == []
