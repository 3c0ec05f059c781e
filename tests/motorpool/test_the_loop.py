from repairs.models import Job
from tests.game import day, fresh, snapshot

THE_BOOKS_EXAMPLE = {
    "projectile": "lase",
    "pen": 12,
    "dice": {"location": 7, "damage": 9, "functions": [4, 1, 2], "repair": 3},
}


def test_a_hit_becomes_a_job_and_the_job_brings_the_function_back(game):
    truck = game.vehicle()
    game.technician(repair_skill=6)
    game.hit(truck, **THE_BOOKS_EXAMPLE)
    job = Job.objects.get()
    assert (game.status(truck), job.level, job.hours_left) == ("immobile", "MIN", 4)

    game.advance(1)
    assert (game.status(truck), fresh(job).state, game.campaign.date) == ("ready", "done", day(1))
    assert game.words(kind__in=["lost", "repaired"]) == [
        "Bessie loses Steering (Driver compartment).",
        "Bessie: Steering (Driver compartment) repaired.",
    ]


def test_the_whole_loop_can_be_undone(game):
    before = snapshot()
    truck = game.vehicle()
    added = game.last_entry
    game.hit(truck, **THE_BOOKS_EXAMPLE)
    game.undo(game.advance(3))
    game.undo(added, up_to=game.last_entry.pk)
    assert snapshot() == before
