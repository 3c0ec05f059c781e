"""The sample campaigns, played through the same forms as any other."""

import datetime
from collections.abc import Callable
from typing import Any

from django.db import transaction

from campaign.errors import Refusal
from campaign.forms.base import ActionForm
from campaign.models import Member, Ruleset, User
from campaign.views.actions import changing_as
from combat.forms.battles import EndBattle, StartBattle
from combat.forms.hits import RecordHit, SaveWeapon
from combat.forms.states import Answer
from combat.models import Question
from motorpool.actions.campaigns import create_campaign
from repairs.forms.parts import SetStock
from repairs.forms.time import Advance, CloseSession, OpenSession
from vehicles.forms.people import AddPerson
from vehicles.forms.vehicles import AddVehicle
from vehicles.models import Design, Vehicle


@transaction.atomic
def create_sample(owner: User, ruleset: str, key: str | None = None) -> Member:
    name, date, story = _SAMPLES[ruleset]
    member = create_campaign(owner, name, ruleset, date, as_shipped=True, key=key)
    story(_Table(member))
    return member


class _Table:
    def __init__(self, gm: Member) -> None:
        self.gm = gm
        self.designs = {design.name: design.pk for design in Design.listed_for(gm)}

    def play(self, form_class: type[ActionForm[Any]], target: Any = None, /, **data: Any) -> Any:
        with changing_as(self.gm) as change:
            form = form_class(self.gm, form_class.find(self.gm, target and target.pk), data)
            if not form.is_valid():
                raise Refusal(form.errors.as_text())
            return form.perform(change)

    def vehicle(self, name: str, design: str, **seats: list[str]) -> Vehicle:
        vehicle: Vehicle = self.play(AddVehicle, name=name, design=self.designs[design])
        for role, names in seats.items():
            for person in names:
                self.play(AddPerson, name=person, vehicle=vehicle.pk, role=role)
        return vehicle

    def battle(self, name: str, vehicles: list[Vehicle], design: str, count: int) -> Any:
        enemies = [{"design": self.designs[design], "count": count}]
        return self.play(StartBattle, name=name, vehicles=[v.pk for v in vehicles], enemies=enemies)

    def enemy(self, name: str) -> Vehicle:
        return Vehicle.listed_for(self.gm).get(name=name)

    def answer(self, **answer: Any) -> None:
        self.play(Answer, Question.listed_for(self.gm).first(), **answer)

    def advance(self, days: int) -> None:
        self.play(Advance, from_date=self.gm.campaign.date, days=days)


def _living_steel(table: _Table) -> None:
    play = table.play
    truck = table.vehicle(
        "Old Faithful", "Ground Truck", driver=["Mara Voss"], passenger=["Doc Imani", "Teodor Ruiz"]
    )
    apc = table.vehicle("Kestrel", "Grav APC", driver=["Jun Takeda"], crew=["Sable Okafor"])
    car = table.vehicle("Runabout", "Ground Car", driver=["Pell Anders"])
    tank = table.vehicle("Long Odds", "Battle Tank", driver=["Ines Calder"], crew=["Bram Holt"])
    table.vehicle("Dragonfly", "Utility Flyer", driver=["Noor Haddad"])
    table.vehicle("Whippet", "Scout Bike", driver=["Kit Marlowe"])
    play(AddPerson, name="Rosa Lindqvist", repair_skill=3)
    play(AddPerson, name="Old Gil", repair_skill=2, hours=6)
    play(SetStock, part="spares", quantity=6)
    lase, rocket = "Lase rifle (stand-in)", "Anti-tank rocket (stand-in)"
    play(SaveWeapon, name=lase, projectile="lase", pen=12)
    play(SaveWeapon, name=rocket, projectile="heat", pen=200)

    session = play(OpenSession)
    battle = table.battle("Ambush at Tanner's Ford", [truck, apc, car, tank], "Ground Truck", 2)

    def hit(vehicle: Vehicle, aim: str, weapon: str = lase, **dice: Any) -> None:
        play(RecordHit, vehicle, weapon=weapon, aim=aim, dice=dice)

    hit(car, "Driver compartment", damage=11, functions=[4, 1, 2], repair=6)
    table.answer(outcome="wounded", days=9)
    hit(truck, "Power train", damage=13, functions=[5, 2, 1], repair=4)
    hit(tank, "Turret")
    hit(apc, "Grav drive", rocket, damage=6, functions=[2, 6, 3], repair=3)
    hit(tank, "Sensors", damage=9, functions=[1, 5, 6], repair=3)
    hit(table.enemy("Ground Truck 1"), "Power train", rocket, damage=14)
    play(EndBattle, battle)
    play(CloseSession, session, notes="The convoy got through, but only just.")
    table.advance(1)


def _flying_lead(table: _Table) -> None:
    play = table.play
    tank = table.vehicle("Anvil", "Battle Tank", driver=["Sgt Reyes"], crew=["Dube", "Novak"])
    light = table.vehicle("Terrier", "Light Tank", driver=["Cpl Mbeki"], crew=["Lindgren", "Cho"])
    apc = table.vehicle("Bread Van", "APC", driver=["Petrov"], passenger=["Lt Amari", "Quinn"])
    car = table.vehicle("Ferret", "Armoured Car", driver=["Okoye"])
    table.vehicle("Hornet", "Gunship", driver=["WO Sato"])
    table.vehicle("Taxi", "Jeep", driver=["Baptiste"])
    play(AddPerson, name="Sgt Kowalczyk", repair_skill=3)
    play(AddPerson, name="Pte Adeyemi", repair_skill=1)
    play(SetStock, part="spares", quantity=6)

    session = play(OpenSession)
    battle = table.battle("The bridge at Karsk", [tank, light, apc, car], "Light Tank", 2)
    steady = [5, 6, 4]
    play(RecordHit, light, ap=2, precision=1, dice={"damage": 4, "morale": steady})
    play(RecordHit, tank, ap=4, dice={"damage": 6, "morale": steady, "pick": 3})
    play(RecordHit, apc, ap=2, dice={"damage": 3, "morale": steady, "pick": 3})
    table.answer()
    play(RecordHit, car, ap=0, dice={"damage": 3})
    play(RecordHit, table.enemy("Light Tank 1"), ap=7, dice={"damage": 3, "morale": steady})
    play(EndBattle, battle)
    play(CloseSession, session, notes="The bridge is held.")
    table.advance(1)


_SAMPLES: dict[str, tuple[str, datetime.date, Callable[[_Table], None]]] = {
    Ruleset.LIVING_STEEL: ("The Long Road (sample)", datetime.date(2349, 3, 1), _living_steel),
    Ruleset.FLYING_LEAD: ("Karsk Salient (sample)", datetime.date(2031, 9, 14), _flying_lead),
}
