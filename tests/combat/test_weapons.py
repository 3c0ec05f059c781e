from combat.models import Weapon
from tests.combat.table import STEERING, design, said, working


def test_a_saved_weapon_fills_in_the_figures_that_are_left_out(game):
    truck = game.vehicle()
    game.do("weapons/new/", name="Lase rifle", projectile="lase", pen=12)
    entry = game.hit(truck, weapon="lase rifle", aim="Power train")
    assert said(entry)[0].startswith("Bessie is hit in the Power train (Lase fire)")
    assert working(entry)[1] == "PEN 12 against PF 6: penetrates"
    entry = game.hit(truck, weapon="Lase rifle", pen=3, aim="Power train")
    assert working(entry)[1] == "PEN 3 against PF 6: stopped"


def test_a_hits_figures_can_be_saved_and_a_name_in_use_is_corrected(game):
    truck = game.vehicle()
    game.hit(truck, **STEERING, save_as="rifle")
    game.hit(truck, projectile="heat", pen=1, save_as="Rifle")
    assert list(Weapon.objects.values_list("name", "projectile", "pen")) == [("Rifle", "heat", 1)]


def test_a_weapon_is_not_saved_without_its_pen(game):
    shot = {"projectile": "he", "penetration": "penetrates", "save_as": "Mortar"}
    assert list(game.refused(f"vehicles/{game.vehicle().pk}/hits/", **shot)) == ["save_as"]
    assert list(game.refused("weapons/new/", name="Mortar", projectile="he")) == ["pen"]


def test_a_removed_weapon_fills_in_nothing_and_old_hits_read_as_before(game):
    truck = game.vehicle()
    entry = game.hit(truck, **STEERING, save_as="Rifle")
    game.do(f"weapons/{Weapon.objects.get().pk}/remove/")
    assert "Fired with Rifle." in said(entry)
    assert set(game.refused(f"vehicles/{truck.pk}/hits/", weapon="Rifle")) == {"projectile", "pen"}


def test_the_firers_own_weapon_comes_before_any_other_of_that_name(lead):
    def armed(name, ap):
        return design(lead, name, weapons=[{"name": "Long gun", "ap": ap}])

    tank = lead.vehicle(design=armed("Ours", 5))

    def ap(**shot):
        entry = lead.hit(tank, weapon="Long gun", dice={"damage": 1}, **shot)
        return entry.events.get(kind="strike").data["ap"]

    assert ap() == 5
    firer = lead.vehicle("Tiger", design=armed("Theirs", 0))
    assert list(lead.refused(f"vehicles/{tank.pk}/hits/", weapon="Long gun")) == ["ap"]
    lead.do("weapons/new/", name="Long gun", ap=-3)
    assert (ap(), ap(firer=firer)) == (-3, 0)
    assert said(lead.last_entry)[-1] == "Fired by Tiger with Long gun."


def test_a_hidden_firer_does_not_hide_the_hit(game):
    truck, sniper = game.vehicle(), game.vehicle("Ghost", hidden=True)
    game.hit(truck, **STEERING, firer=sniper)
    page = game.join().page("log/")
    assert "(Small arms)" in page
    assert "Ghost" not in page


def test_the_last_shot_is_repeated_on_the_sites_dice(game):
    truck, other = game.vehicle(), game.vehicle("Other")
    assert "no shot to repeat" in game.refused(f"vehicles/{truck.pk}/hits/again/")["__all__"]
    game.hit(truck, **STEERING | {"rounds": 2}, firer=other, note="Once only.")
    game.do(f"vehicles/{other.pk}/hits/again/")
    entry = game.last_entry
    assert working(entry).count("PEN 30 against PF 2: penetrates") == 2
    assert not any(word in str(said(entry) + working(entry)) for word in ("typed", "Once", "Fired"))


def test_a_repeated_shot_drops_an_aim_that_the_target_lacks(game):
    def single(name):
        functions = [{"name": "Motor", "needed_to": "move"}]
        system = {"name": name, "hit_range": [0, 99], "pf": 1, "damage_number": 0}
        return game.vehicle(design=design(game, name, systems=[system | {"functions": functions}]))

    game.hit(game.vehicle(), **STEERING)
    game.do(f"vehicles/{single('DRIVER COMPARTMENT').pk}/hits/again/")
    assert working(game.last_entry)[0] == "Aimed"
    game.do(f"vehicles/{single('Frame').pk}/hits/again/")
    assert working(game.last_entry)[0].startswith("Location")


def test_the_dialog_opens_with_the_last_weapon_but_not_its_aim(lead):
    tank = lead.vehicle()
    lead.hit(tank, ap=-4, precision=2, dice={"damage": 1})
    form = lead.get(f"vehicles/{tank.pk}/hits/").context["form"]
    assert (form["ap"].value(), form["precision"].value()) == (-4, 0)
