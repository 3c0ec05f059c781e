import pytest

from combat.models import Battle, Question
from repairs.models import GameSession, Order
from tests.game import day

KILLING_HIT = {"projectile": "he", "pen": 9, "aim": "Driver compartment", "dice": {"damage": 18}}


def test_a_system_being_stripped_is_not_ordered_as_well(game):
    game.technician()
    job = game.damage(game.vehicle(), "Power train: Motor", "NO_REP")
    game.do(f"jobs/{job.pk}/donor/", donor=game.vehicle("Donor"))
    page = game.page("workshop/")
    assert "1 × replacement Power train, on its way" in page
    assert "Take it from another vehicle" not in page
    game.advance(1)
    assert not Order.objects.exists()


def test_the_report_leaves_out_a_hit_that_was_put_right(game):
    truck = game.vehicle()
    game.person("Bo", vehicle=truck, role="driver")
    game.do("battles/new/", vehicles=[truck])
    hit, report = game.hit(truck, **KILLING_HIT), f"battles/{Battle.objects.get().pk}/"
    game.do(f"questions/{Question.objects.get().pk}/answer/", outcome="killed")
    game.do(f"{report}end/")
    assert "Bo is killed" in game.page(report) and "Steering" in game.page(report)
    assert "Put it right from today" in game.page(f"log/{hit.pk}/undo/")

    game.do(f"log/{hit.pk}/put-right/")
    page = game.page(report).partition("</main>")[0]
    assert "later put right" in page and "Bo is killed" not in page and "Steering" not in page
    assert "Put it right from today" not in game.page(f"log/{hit.pk}/undo/")
    assert "Bo is alive after all." in game.words()


def test_a_history_says_when_it_holds_only_the_end_of_an_entry(game):
    truck = game.vehicle()
    game.hit(truck, projectile="lase", pen=0, rounds=3)
    assert "only its end fits" not in game.page(f"vehicles/{truck.pk}/")
    game.hit(truck, projectile="lase", pen=0, rounds=30)
    assert "only its end fits" in game.page(f"vehicles/{truck.pk}/")


def test_an_advance_is_dated_by_the_day_that_it_reaches(game):
    assert game.advance(3).events.get().date == day(3)


def test_a_record_sheet_has_the_damage_levels_and_says_if_the_vehicle_is_hidden(game):
    truck = game.vehicle(hidden=True)
    game.damage(truck, level="NO_REP")
    page = game.page(f"vehicles/{truck.pk}/print/")
    assert '<td class="pencil">No REP</td>' in page and ">Hidden<" in page


def test_closing_a_game_session_in_the_middle_of_a_battle_says_so(game):
    game.do("sessions/new/")
    game.do("battles/new/", vehicles=[game.vehicle()])
    assert "Battle 1 is still under way" in game.page(
        f"sessions/{GameSession.objects.get().pk}/close/"
    )


def test_a_roll_at_the_table_is_told_its_target(game):
    game.settings(rolls_at_table=True)
    game.technician("Rosa", repair_skill=2)
    job = game.damage(game.vehicle(), level="MIN")
    game.advance(1)
    assert "Rosa needs 15 or less on 3d6." in game.page(f"jobs/{job.pk}/roll/")
    assert "changed Success Rolls at the table (yes)." in " ".join(game.words())


def test_a_player_learns_nothing_of_a_hidden_technician_from_the_plan(game):
    job = game.damage(game.vehicle())
    game.do(f"jobs/{job.pk}/pin/", technician=game.technician(hidden=True))
    assert "pinned" in game.page("workshop/") and "% chance" in game.page("workshop/")
    page = game.join().page("workshop/")
    assert "The workshop" in page and "pinned" not in page and "% chance" not in page


def test_a_captured_vehicles_past_stays_with_the_side_that_lost_it(game):
    truck = game.vehicle("Wolf", side=game.opposition)
    game.edit(f"vehicles/{truck.pk}/edit/", notes="Ours alone")
    loser, captor = game.join("rob", side=game.opposition), game.join("ann")
    game.do("battles/new/", vehicles=[truck, game.vehicle()])
    game.hit(truck, **KILLING_HIT)
    game.do(f"questions/{Question.objects.get().pk}/answer/", outcome="killed")
    report = f"battles/{Battle.objects.get().pk}/"
    game.do(f"{report}end/", **{f"ending-{truck.pk}": f"captured:{game.party.pk}"})

    assert "is killed in Wolf" in loser.page(report) and "Steering" in loser.page(report)
    assert "Wolf is captured." in loser.page("log/") and "Job on hold" not in loser.page("log/")
    assert loser.get(f"vehicles/{truck.pk}/").status_code == 404
    sheet = captor.page(f"vehicles/{truck.pk}/")
    assert "Wolf now belongs to The party." in sheet
    assert "is hit" not in sheet and "Ours alone" not in sheet
    assert "notes on Wolf: Ours alone" in game.page(f"vehicles/{truck.pk}/")


@pytest.mark.parametrize(
    ("asked_for", "typed", "rolled"),
    [
        ("damage", "4 3 2", [9]),
        ("damage", "4+3+2", [9]),
        ("damage", "4 3", []),
        ("damage", "7 1 1", []),
    ],
)
def test_the_three_dice_of_a_3d6_can_be_typed_one_by_one(game, asked_for, typed, rolled):
    shot = {"projectile": "lase", "pen": 9, "aim": "Driver compartment", "ask": True}
    answer = game.post(
        f"vehicles/{game.vehicle().pk}/hits/", asked_for=asked_for, roll=typed, **shot
    )
    assert [roll.value for _, roll in answer.context["form"].needed.so_far] == rolled


def test_a_morale_check_can_be_typed_at_once(lead):
    tank = lead.vehicle()
    lead.hit(tank, ap=2, ask=True, dice={"damage": 4}, asked_for="morale", roll="1, 1, 6")
    assert "The crew of Bessie bail out, and it halts." in lead.words()


def test_closing_a_game_session_keeps_notes_written_since_the_form_was_opened(game):
    game.do("sessions/new/")
    path = f"sessions/{GameSession.objects.get().pk}/"
    game.edit(f"{path}edit/", gm_notes="Written meanwhile")
    stale = {"initial-notes": "", "initial-gm_notes": "", "notes": "A good night", "gm_notes": ""}
    game.do(f"{path}close/", **stale)
    session = GameSession.objects.get()
    assert (session.notes, session.gm_notes) == ("A good night", "Written meanwhile")


def test_another_tabs_poll_does_not_use_up_a_message(game):
    game.do("sides/new/", name="Neutrals")
    assert game.client.get(game.base, headers={"X-Seen": "stale"}).status_code == 200
    assert '<div class="said">New side: Neutrals.' in game.page("")
