import pytest
from django.contrib import admin
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaign.models import Campaign, Entry, Recorded, User
from combat.models import LibraryTable, Weapon
from motorpool.admin.reading import ReadOnly
from motorpool.admin.writing import ThroughTheLog
from repairs.models import Job, Stock
from tests.game import Game, fresh, snapshot
from tests.keying import cells, clerk
from vehicles.models import Design, Loss, Person, Vehicle
from vehicles.queries.designs import spec

MOTOR = "Power train: Motor"
OURS = [model for model in admin.site._registry if issubclass(model, Recorded | Entry)]
BUGGY = {
    "name": "Buggy",
    "systems-0-name": "Frame",
    "systems-0-hit_range": "00–99",
    "systems-0-pf": "2",
    "systems-0-damage_number": "−1",
    "systems-0-functions": "Motor* (move), Horn",
}


def address(row):
    listed = f"/admin/{row._meta.app_label}/{row._meta.model_name}/"
    return listed if isinstance(row, type) else f"{listed}{row.pk}/"


class Desk:
    """Someone at the admin, who sends what its pages hold."""

    def __init__(self, client):
        self.client = client

    def open(self, row, query=""):
        url = address(row) + ("add/" if isinstance(row, type) else "change/") + query
        context = self.client.get(url).context
        forms = [context["adminform"].form]
        for inline in context["inline_admin_formsets"]:
            forms += [inline.formset.management_form, *inline.formset.forms]
        data = {}
        for field in (field for form in forms for field in form):
            value = field.value()
            if field.field.show_hidden_initial:
                data[field.html_initial_name] = "" if value is None else str(value)
            if isinstance(value, list):
                data |= cells(field.name, value)
            elif value is not None and value is not False:
                data[field.html_name] = value
        return url, data

    def send(self, opened, **changes):
        url, data = opened
        return self.client.post(url, {k: getattr(v, "pk", v) for k, v in (data | changes).items()})

    def save(self, row, **changes):
        response = self.send(self.open(row), **changes)
        assert response.status_code == 302, response.context["errors"]

    def refused(self, row, **changes):
        before = snapshot()
        response = self.send(self.open(row), **changes)
        assert response.status_code == 200
        assert snapshot() == before
        return response.text

    def delete(self, row):
        assert self.client.get(f"{address(row)}delete/").status_code == 200
        return self.client.post(f"{address(row)}delete/", {"post": "yes"}, follow=True).text

    def act(self, action, *rows):
        data = {"action": action, "post": "yes", "_selected_action": [row.pk for row in rows]}
        return self.client.post(address(type(rows[0])), data, follow=True).text


@pytest.fixture
def desk(db):
    client = Client()
    client.force_login(User.objects.create_superuser("owner"))
    return Desk(client)


def stock_up(game, name="Bessie"):
    vehicle = game.vehicle(name)
    game.person(vehicle=vehicle, role="passenger")
    game.damage(vehicle, MOTOR, "REP")
    game.stock(1, "critical", "Power train")
    game.do("weapons/new/", name=name, projectile="lase", pen=3)
    return vehicle


def test_no_row_of_a_campaign_has_an_admin_that_writes_it_directly():
    assert {Design, Vehicle, Person, Loss, Job, Stock, Weapon, Campaign, Entry} <= set(OURS)
    for model in OURS:
        own = admin.site._registry[model]
        assert isinstance(own, ThroughTheLog | ReadOnly)
        assert not own.list_editable


@pytest.mark.parametrize("how", ["its page", "the list", "the vehicle's page"])
def test_clearing_a_critical_loss_leaves_everything_agreeing(game, desk, how):
    vehicle, player = game.vehicle(), game.join()
    job, loss, before = game.damage(vehicle, MOTOR), Loss.objects.get(), snapshot()
    assert "Immobile" in player.page(f"vehicles/{vehicle.pk}/")
    if how == "its page":
        desk.delete(loss)
    elif how == "the list":
        desk.act("delete_selected", loss)
    else:
        desk.save(vehicle, **{"losses-0-remove": "on"})
    assert (game.status(vehicle), fresh(job).state) == ("ready", "cancelled")
    assert "Immobile" not in player.page(f"vehicles/{vehicle.pk}/")
    assert game.last_entry.actor_name == "owner"
    game.undo()
    assert snapshot() == before


def test_saving_any_page_untouched_changes_nothing(game, lead, desk):
    stock_up(game)
    lead.vehicle()
    before = snapshot()
    for model in OURS:
        if isinstance(admin.site._registry[model], ThroughTheLog):
            desk.save(model.objects.earliest("id"))
            desk.save(model.objects.latest("id"))
    assert snapshot() == before


def test_a_page_left_open_saves_only_what_was_changed_on_it(game, desk):
    vehicle = game.vehicle()
    pages = desk.open(vehicle), desk.open(game.campaign)
    game.edit(f"vehicles/{vehicle.pk}/edit/", hidden=True)
    game.do("tables/", table="levels", **cells("levels", [{"level": "MAJ"}]))
    for opened in pages:
        desk.send(opened, name="Renamed")
    assert (fresh(vehicle).name, fresh(vehicle).hidden) == ("Renamed", True)
    assert (game.campaign.name, list(game.campaign.tables)) == ("Renamed", ["levels"])


def test_a_page_left_open_does_not_bring_back_someone_who_left(game, desk):
    vehicle = game.vehicle()
    ada, opened = game.person(vehicle=vehicle, role="passenger"), desk.open(vehicle)
    game.do(f"people/{ada.pk}/seat/")
    assert "Ada has left this vehicle" in desk.send(opened).text
    assert Person.objects.filter(name="Ada").count() == 1


def test_a_roster_is_keyed_in_through_the_real_actions(game, desk):
    desk.save(Vehicle, name="Bessie", design=game.design, notes="Green")
    vehicle = Vehicle.objects.get()
    assert (game.status(vehicle), vehicle.side, vehicle.notes) == ("ready", game.party, "Green")
    desk.save(vehicle, **{"people-1-name": "Ada", "people-1-role": "driver"})
    assert [person.name for person in game.condition(vehicle).people] == ["Ada"]
    desk.save(Person, name="Rosa", side=game.party, repair_skill=2)
    desk.save(Loss, vehicle=vehicle, function="motor", level="MAJ")
    desk.save(Stock, side=game.party, part="spares", quantity=4)
    desk.save(job := Job.objects.get(), level="MIN", pinned=Person.objects.get(name="Rosa"))
    assert (game.status(vehicle), fresh(job).hours, game.in_stock()) == ("immobile", 4, 4)
    assert "1 job finished" in desk.act("finish", job)
    desk.save(Person.objects.get(name="Ada"), health="wounded", days=3)
    assert game.status(vehicle) == "no_driver"
    desk.delete(Stock.objects.get())
    desk.delete(vehicle)
    assert (fresh(vehicle).removed, game.in_stock()) == (True, 0)


def test_save_as_new_makes_an_undamaged_vehicle(game, desk):
    desk.save(stock_up(game), name="Twin", _saveasnew="1")
    twin = game.condition(Vehicle.objects.get(name="Twin"))
    assert (twin.status, len(twin.people)) == ("ready", 1)


def test_the_sites_own_rules_refuse_and_what_was_typed_is_kept(game, desk):
    vehicle, other = stock_up(game), Game(name="Another")
    page = desk.refused(vehicle, name="Typed", side=other.party)
    assert "no such side" in page
    assert 'value="Typed"' in page
    assert "from 0 to 6" in desk.refused(Person, name="Al", side=game.party, repair_skill=9)
    assert "not the library" in desk.refused(Vehicle, name="V", design=Design.library().first())
    assert "Give one of" in desk.refused(Loss, vehicle=vehicle, function="Motor", level="MIN")
    assert "No row covers" in desk.refused(game.campaign, **{"levels-low": ["", 13, 17, 22]})
    assert "no place for" in desk.refused(game.design, **{"systems-2-functions": "Fan (move)"})
    assert "hit on 60-84" in desk.refused(game.design, **{"systems-2-remove": "on"})
    assert "cannot change its campaign" in desk.refused(game.design, campaign=other.campaign)


def test_a_refused_bulk_deletion_deletes_nothing(game, desk):
    game.vehicle()
    before = snapshot()
    page = desk.act("delete_selected", *Design.objects.filter(campaign=game.id))
    assert "Bessie has it" in page
    assert snapshot() == before


def test_a_design_is_edited_in_its_inline_and_loses_its_stand_in_mark(game, desk):
    car = Design.objects.get(campaign=game.id, name="Ground Car")
    before = snapshot()
    desk.save(car, **{"systems-0-pf": "7", "systems-0-name": "Cab"})
    assert (spec(car.pk).system("Cab").pf, fresh(car).stand_in) == (7, False)
    game.undo()
    assert snapshot() == before


@pytest.mark.parametrize("fixture", ["game", "lead"])
def test_save_as_new_copies_a_campaigns_design_to_the_library(request, desk, fixture):
    design = request.getfixturevalue(fixture).design
    desk.save(design, campaign="", _saveasnew="1")
    copy, original = spec(Design.library().get(name=design.name).pk), spec(design.pk)
    assert [s._replace(id=0) for s in copy.systems] == [s._replace(id=0) for s in original.systems]


def test_a_campaigns_table_and_weapon_are_edited(game, desk):
    stock_up(game)
    desk.save(game.campaign, **{"facilities-modifier": ["-1", "0", "+3"]})
    desk.save(Weapon.objects.get(), name="M9", pen=8)
    assert game.campaign.tables["facilities"][2]["modifier"] == 3
    assert list(Weapon.objects.values_list("name", "pen")) == [("M9", 8)]


def test_the_log_is_read_only(game, desk):
    entry = game.hit(game.vehicle(), projectile="lase", pen=0)
    assert "Bessie" in desk.client.get(f"{address(entry)}change/").text
    for url in (f"{address(entry)}change/", f"{address(entry)}delete/", f"{address(Entry)}add/"):
        assert desk.client.post(url, {"post": "yes"}).status_code == 403


def test_data_entry_keys_in_the_library(game):
    desk = Desk(clerk())
    desk.save(Design, **BUGGY, campaign=game.campaign)
    desk.save(Weapon, name="M9", projectile="lase", pen=12)
    opened = desk.open(LibraryTable, "?ruleset=living_steel&key=levels")
    assert "default figures" in desk.send(opened).text
    desk.send(opened, **{"rows-level": ["MIN", "MIN", "REP", "REP"]})
    desk.save(LibraryTable.objects.get(), **{"rows-level": ["MIN", "MAJ", "REP", "REP"]})
    assert spec(Design.library().get(name="Buggy").pk).systems[0].damage_number == -1
    assert Weapon.library().get().pen == 12
    assert Game().campaign.tables["levels"][1]["level"] == "MAJ"
    assert "AP: This field is required" in desk.refused(Weapon, name="Gun", ruleset="flying_lead")
    assert "Table 9E" in desk.client.get(f"{address(LibraryTable)}add/").text


def test_data_entry_sees_nothing_of_any_campaign(game):
    stock_up(game)
    client = clerk()
    pages = ["/admin/", f"{address(Design)}add/", f"{address(Weapon)}add/"]
    for model in OURS:
        row = model.objects.latest("id")
        pages += [address(model) + query for query in ("", "?q=Seven", f"?campaign={game.id}")]
        pages += [address(row) + step for step in ("change/", "history/", "delete/")]
        pages += [
            f"/admin/autocomplete/?app_label={model._meta.app_label}"
            f"&model_name={model._meta.model_name}&field_name={field.name}"
            for field in model._meta.concrete_fields
            if field.is_relation
        ]
    for url in pages:
        page = client.get(url, follow=True).text
        assert not [
            word for word in ("Swords", "Bessie", "Test Truck", "The party") if word in page
        ]
    Desk(client).act("delete_selected", game.design)
    assert not fresh(game.design).removed


def test_a_choice_says_whose_it_is(game, desk):
    query = "app_label=vehicles&model_name=vehicle&field_name=design&term=ground+car"
    [found] = desk.client.get(f"/admin/autocomplete/?{query}").json()["results"]
    assert found["text"] == "Ground Car · Operation Seven Swords"


def test_queries_do_not_grow_with_the_rows(game, desk):
    vehicle = stock_up(game)

    def queries():
        counts = {}
        for url in [*map(address, OURS), f"{address(vehicle)}change/"]:
            with CaptureQueriesContext(connection) as made:
                assert desk.client.get(url).status_code == 200
            counts[url] = len(made)
        return counts

    queries()
    few = queries()
    stock_up(Game(name="Another"), "Doris")
    game.damage(vehicle)
    game.person(vehicle=vehicle, role="passenger")
    assert queries() == few
    assert max(few.values()) <= 9
