import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaign.errors import Refusal
from combat.actions.tables import set_table
from combat.rules.table_checks import LAYOUTS, check_tables, layouts, problems
from repairs.models import Job
from tests.keying import as_drawn, cells


def drawn(game, key):
    forms = {p["form"].table.key: p["form"] for p in game.get("tables/").context["panels"]}
    return forms[key]


def typed(game, key, /, **columns):
    changes = {f"{key}-{name}": values for name, values in columns.items()}
    return as_drawn(drawn(game, key)) | changes | {"table": key}


@pytest.mark.parametrize("fixture", ["game", "lead"])
def test_saving_a_table_untouched_leaves_it_marked_as_it_was(request, fixture):
    game = request.getfixturevalue(fixture)
    entry = game.last_entry
    for key in layouts(game.campaign.ruleset):
        game.do("tables/", **typed(game, key))
    assert (game.campaign.tables, game.last_entry) == ({}, entry)


def test_each_game_has_its_own_tables(game, lead):
    assert "Table 9D" in game.page("tables/")
    assert "Table 9D" not in lead.page("tables/")
    assert lead.post("tables/", table="losses", do="reset").status_code == 404


def test_a_table_becomes_the_gms_own_and_can_be_reset_or_undone(game):
    assert (drawn(game, "losses").source, drawn(game, "jobs").source) == ("book", "stand-in")
    game.do("tables/", **typed(game, "jobs", hours=["1", "2", "3", "4", "5", "6"]))
    assert drawn(game, "jobs").source == "own"
    assert game.damage(game.vehicle(), level="REP").hours == 3
    game.do("tables/", table="jobs", do="reset")
    assert drawn(game, "jobs").source == "stand-in"
    game.undo()
    assert drawn(game, "jobs").source == "own"


def test_a_new_projectile_can_be_fired(game):
    rows = [{"key": "he", "name": "Shell", "bonus": "+10"}, {"name": "HE", "bonus": "−3"}]
    game.do("tables/", table="projectiles", **cells("projectiles", rows))
    shot = {"pen": 9, "aim": "Power train", "dice": {"damage": 10}}
    hit = game.hit(game.vehicle(), projectile="he_2", **shot)
    assert hit.events.earliest("id").data["damage_sum"] == 7


@pytest.mark.parametrize(
    ("key", "columns", "says"),
    [
        ("levels", {"low": ["", "14", "17", "22"]}, "No row covers 12 to 13"),
        ("levels", {"low": ["", "11", "17", "22"]}, "Rows 1 and 2 overlap on 11"),
        ("levels", {"low": ["4", "12", "17", "22"]}, "No row covers 3 or less"),
        ("levels", {"high": ["11", "16", "21", "30"]}, "No row covers 31 or more"),
        ("levels", {"high": ["11", "", "21", ""]}, "Row 2 needs a To"),
        ("levels", {"level": ["MIN", "MAJ", "BAD", "REP"]}, "must be one of"),
        ("jobs", {"hours": ["0", "2", "3", "4", "5", "6"]}, "Hours must be a whole number from 1"),
        ("jobs", {"job": ["MIN"] * 6}, "one row for each job"),
        ("facilities", {"key": ["field", "depot", ""]}, "one row for each key"),
        ("projectiles", {"name": ["a", "A", "b", "c"]}, "Two rows have the name A"),
        ("projectiles", {"bonus": ["x", "1", "2", "3"]}, "Small arms: “x” is not a whole number"),
    ],
)
def test_a_fault_is_named_before_saving_and_refused_on_saving(game, key, columns, says):
    data = typed(game, key, **columns)
    assert says in game.post("tables/", **data, do="check").text
    assert says in game.post("tables/", **data).text
    assert game.campaign.tables == {}


json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=3,
)


@settings(derandomize=True, max_examples=300, database=None)
@given(st.sampled_from(list(LAYOUTS)), st.data())
def test_any_json_in_any_cell_is_judged_without_a_crash(key, data):
    rows = [dict(row) for row in LAYOUTS[key].table.default_rows]
    column = data.draw(st.sampled_from(list(rows[0])))
    value = data.draw(st.sampled_from(rows))[column] = data.draw(json)
    assert problems(key, rows) or type(value) in (int, str, type(None))
    assert problems(key, value)


@pytest.mark.parametrize("tables", [[], {"lasting": []}, {"levels": []}, {"levels": [1]}])
def test_tables_from_outside_are_refused_whole(tables):
    with pytest.raises(Refusal):
        check_tables("living_steel", tables)


@settings(
    derandomize=True,
    max_examples=12,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.data())
def test_repair_figures_at_their_limits_survive_open_jobs_and_an_advance(game, data):
    vehicle = game.vehicle()
    game.technician()
    game.damage(vehicle, level=data.draw(st.sampled_from(["MIN", "MAJ", "REP", "NO_REP"])))
    game.do(f"vehicles/{vehicle.pk}/strip/", system="Suspension")
    for key in ("jobs", "facilities"):
        rows = [dict(row) for row in LAYOUTS[key].table.default_rows]
        for row in rows:
            for name, cell in LAYOUTS[key].cells.items():
                if ends := cell.allowed and [cell.allowed[0], cell.allowed[-1]]:
                    row[name] = data.draw(st.sampled_from(ends + [None] * cell.optional))
        with game.changing() as change:
            set_table(change, key, rows)
    game.advance(9)
    assert vehicle.name in game.page("workshop/") or not Job.objects.filter(state="open").exists()
