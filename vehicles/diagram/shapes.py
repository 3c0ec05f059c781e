"""Which plate a design is drawn on."""

import re

from vehicles.rules.design import DesignSpec, Role, Shape
from vehicles.rules.status import serves

# The first to fit decides: a grav tank floats, and a tank truck is a truck.
_IN_NAME = {
    Shape.WALKER: r"walker|\w*mech|mecha|strider|robot",
    Shape.GRAV: r"\w*grav|hover\w*|skimmer|speeder",
    Shape.FLYER: r"fl[yi]er|heli\w*|\w*copter|chopper|gunship|dropship|aircraft|vtol|\w*plane",
    Shape.BIKE: r"\w*bike|\w*cycle|scooter|trike",
    Shape.APC: r"apc|ifv|carrier|armou?red car|half.?track",
    Shape.TRUCK: r"truck|lorry|van|bus|tanker|hauler|transporter|ambulance",
    Shape.TANK: r"tank|tankette|mbt|panzer|howitzer",
    Shape.CAR: r"car|jeep|buggy|rover|sedan|taxi|limousine",
}
_IN_SYSTEMS = {
    Shape.WALKER: r"legs?",
    Shape.GRAV: r"\w*grav|hover\w*|repulsors?",
    Shape.FLYER: r"rotors?|wings?|landing gear",
    Shape.BIKE: r"handlebars?|rider|saddle",
    Shape.TANK: r"tracks?|treads?",
}
_ARMOURED_PF = 16  # a quarter inch of steel
_TANK_ARMOUR = 3
_MOST_CAR_PASSENGERS = 6


def guess_shape(design: DesignSpec) -> Shape:
    """The shape that the name suggests, or else the systems, or else the figures."""
    systems = ", ".join(system.name for system in design.systems)
    for text, words in ((design.name, _IN_NAME), (systems, _IN_SYSTEMS)):
        for shape, pattern in words.items():
            if re.search(rf"\b({pattern})\b", text, re.IGNORECASE):
                return shape
    return _by_figures(design)


def _by_figures(design: DesignSpec) -> Shape:
    passengers = sum(s.seats for s in design.seating if s.role == Role.PASSENGER)
    armed = any(serves(system, "fire") for system in design.systems)
    if design.armour >= _TANK_ARMOUR and armed and not passengers:
        return Shape.TANK
    if design.armour or any(system.pf >= _ARMOURED_PF for system in design.systems):
        return Shape.APC
    return Shape.TRUCK if passengers > _MOST_CAR_PASSENGERS else Shape.CAR
