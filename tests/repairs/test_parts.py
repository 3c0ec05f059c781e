"""Stock, reserving, orders and stripping."""

import pytest

from campaign import limits
from repairs.models import Job, Order, Stock
from tests.game import day, fresh
from tests.repairs.workshop import BRAKES, dates_of, jobs_of, now, on, on_order, plan

pytestmark = pytest.mark.usefixtures("rolls")

CAB = "Driver compartment"


@pytest.fixture
def game(game):
    game.technician()
    return game


@pytest.fixture
def by_hand(game):
    game.settings(auto_order=False)


def test_second_job_waits_for_the_only_critical_part(game, by_hand):
    game.technician("Second")
    game.stock(4)
    game.stock(1, "critical", CAB)
    first, second = jobs_of(game, "REP", "REP")
    game.advance(5)
    assert now([first, second], "rolls") == [1, 0]
    assert (game.in_stock(), game.in_stock("critical"), fresh(second).reserved) == (2, 0, {})
    assert f"Needs 1 critical {CAB} part: not in stock or on order." in plan(game)


def test_a_held_job_leaves_its_parts_to_a_workable_one(game):
    game.stock(2)
    game.stock(1, "critical", CAB)
    held, workable = jobs_of(game, "REP", "MAJ")
    game.advance(1)
    game.do(on(held, "hold"), held=True)
    game.advance(1)
    assert now([held, workable], "reserved") == [{}, {"spares": 1}]
    game.do(on(held, "hold"), held=False)
    assert (fresh(held).held, fresh(held).hours_left) == (False, 32)


def test_a_job_not_yet_begun_gives_way_and_a_begun_one_does_not(game, by_hand):
    game.stock(2)
    begun, waiting, urgent = jobs_of(game, "MAJ", "MAJ", "MAJ")
    game.advance(1)
    game.do(on(urgent, "move"), ahead_of=begun)
    game.advance(1)
    assert now([waiting, urgent], "reserved") == [{}, {"spares": 1}]
    assert fresh(begun).state == "done"


@pytest.mark.parametrize(("ordered", "lower_gets"), [(True, {}), (False, {"spares": 1})])
def test_a_short_job_keeps_stock_only_if_the_rest_is_on_order(game, by_hand, ordered, lower_gets):
    game.stock(2)
    short, lower = jobs_of(game, "REP", "MAJ")
    if ordered:
        game.do("orders/new/", part="critical", system=game.system(CAB), quantity=1)
    game.advance(1)
    assert now([short, lower], "reserved") == [{}, lower_gets]


def test_a_replacement_stands_in_for_a_critical_part_but_not_the_reverse(game, by_hand):
    game.stock(2)
    game.stock(1, "replacement", CAB)
    game.stock(1, "critical", "Suspension")
    [rep] = jobs_of(game, "REP")
    [no_rep] = jobs_of(game, "NO_REP", function="Suspension: Springs")
    game.advance(30)
    assert (fresh(rep).spent, fresh(no_rep).begun) == ({"spares": 2, "replacement": 1}, False)


def test_a_part_fits_one_system(game, by_hand):
    game.stock(1, "replacement", "Suspension")
    [job] = jobs_of(game, "NO_REP")
    game.advance(3)
    assert not fresh(job).begun


def test_what_is_lacking_is_ordered_in_the_morning_and_used_on_the_day_it_comes(game):
    game.stock(1)
    [job] = jobs_of(game, "REP")
    game.advance(7)
    assert on_order() == [("spares", 1, day(8)), ("critical", 1, day(8))]
    game.advance(1)
    assert (on_order(), fresh(job).hours_left, dates_of("blocked")) == ([], 32, [])


def test_nothing_is_ordered_for_a_held_job_or_a_side_with_no_technician(game):
    [held] = jobs_of(game, "REP")
    jobs_of(game, "REP", side=game.opposition)
    game.do(on(held, "hold"), held=True)
    game.advance(3)
    assert on_order() == []


def test_ordering_what_is_missing_twice_orders_it_once(game, by_hand):
    jobs_of(game, "MAJ", "MAJ", "MAJ")
    game.stock(1)
    game.do("orders/new/", part="spares", quantity=1)
    for _ in range(2):
        game.do(f"sides/{game.party.pk}/order-missing/")
    assert on_order() == [("spares", 1, day(7))] * 2


def test_a_player_orders_nothing_for_a_hidden_vehicle(game, by_hand):
    game.settings(players_run_workshop=True)
    jobs_of(game, "MAJ")
    jobs_of(game, "NO_REP", hidden=True)
    game.join().do(f"sides/{game.party.pk}/order-missing/")
    assert on_order() == [("spares", 1, day(7))]


def test_only_a_gm_says_when_an_order_arrives(game):
    game.settings(players_run_workshop=True)
    for seat in (game, game.join()):
        seat.do("orders/new/", part="spares", quantity=2, arrives=day(1))
    assert on_order() == [("spares", 2, day(1)), ("spares", 2, day(7))]


def test_a_cancelled_order_never_comes(game):
    game.do("orders/new/", part="spares", quantity=2)
    game.do(f"orders/{Order.objects.get().pk}/cancel/")
    game.advance(9)
    assert game.in_stock() == 0


def test_with_parts_switched_off_jobs_need_and_use_none(game):
    game.settings(use_parts=False)
    game.stock(2)
    [job] = jobs_of(game, "REP")
    game.advance(5)
    assert (fresh(job).state, game.in_stock(), on_order()) == ("done", 2, [])


def test_lowering_stock_takes_parts_from_the_lowest_job(game):
    game.technician("Second")
    game.stock(2)
    jobs = jobs_of(game, "MAJ", "MAJ")
    game.advance(1)
    game.stock(1)
    assert now(jobs, "reserved") == [{"spares": 1}, {}]
    game.stock(0)
    assert (now(jobs, "reserved"), Stock.objects.count()) == ([{}, {}], 0)


@pytest.mark.parametrize(
    ("path", "data", "field"),
    [
        ("stock/set/", {"quantity": -1}, "quantity"),
        ("stock/set/", {"quantity": limits.QUANTITY + 1}, "quantity"),
        ("stock/set/", {"part": "critical"}, "system"),
        ("stock/set/", {"part": "gold"}, "part"),
        ("orders/new/", {"quantity": 0}, "quantity"),
        ("orders/new/", {"part": "replacement"}, "system"),
        ("orders/new/", {"arrives": day(0)}, "arrives"),
        ("orders/new/", {"arrives": day(limits.DAYS + 1)}, "arrives"),
    ],
)
def test_bad_parts_are_refused_by_name(game, path, data, field):
    assert list(game.refused(path, **{"part": "spares", "quantity": 1} | data)) == [field]


class TestStripping:
    def test_a_job_with_no_replacement_offers_an_order_or_a_donor(self, game, by_hand):
        [job] = jobs_of(game, "NO_REP")
        page = plan(game)
        assert f"Needs 1 × replacement {CAB}" in page
        assert "order-missing/" in page and on(job, "donor") in page

    def test_the_donor_gives_up_the_system_and_the_job_gets_it(self, game, by_hand):
        [job], donor = jobs_of(game, "NO_REP"), game.vehicle("Donor")
        game.do(on(job, "donor"), donor=donor)
        game.advance(1)
        assert (game.in_stock("replacement"), dates_of("roll_passed")) == (1, [])
        assert len(game.condition(donor).lost) == 3
        game.advance(30)
        own = Job.objects.get(vehicle=donor, state="open")
        assert (fresh(job).closed_on, own.level, own.held) == (day(8), "NO_REP", True)

    def test_a_wreck_can_be_stripped_and_gets_no_job(self, game):
        wreck = game.vehicle()
        game.do(f"vehicles/{wreck.pk}/strip/", system=CAB)
        assert "already" in game.refused(f"vehicles/{wreck.pk}/strip/", system=CAB)["system"]
        game.do(f"vehicles/{wreck.pk}/fate/", fate="wreck")
        game.advance(1)
        assert game.in_stock("replacement") == 1
        assert not Job.objects.filter(state="open")

    def test_a_donor_must_be_whole_there_and_ours(self, game):
        job, damaged = jobs_of(game, "NO_REP", "MIN")
        gone, theirs = game.vehicle(), game.vehicle(side=game.opposition)
        game.do(f"vehicles/{gone.pk}/fate/", fate="gone")
        for donor in (job.vehicle, damaged.vehicle, gone, theirs):
            assert "donor" in game.refused(on(job, "donor"), donor=donor)
        assert "system" in game.refused(f"vehicles/{damaged.vehicle_id}/strip/", system=CAB)
        assert "salvage" in str(game.refused(f"vehicles/{gone.pk}/strip/", system=CAB))

    def test_damage_to_the_system_ends_the_strip(self, game):
        donor = game.vehicle()
        game.do(f"vehicles/{donor.pk}/strip/", system=CAB)
        game.damage(donor, BRAKES)
        assert Job.objects.get(kind="strip").state == "cancelled"
