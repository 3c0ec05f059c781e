"""The artwork: one plate for each shape."""

from vehicles.diagram.plates import apc, bike, car, flyer, grav, tank, truck, walker
from vehicles.rules.design import Shape

PLATES = {
    Shape.CAR: car.PLATE,
    Shape.TRUCK: truck.PLATE,
    Shape.APC: apc.PLATE,
    Shape.TANK: tank.PLATE,
    Shape.GRAV: grav.PLATE,
    Shape.FLYER: flyer.PLATE,
    Shape.BIKE: bike.PLATE,
    Shape.WALKER: walker.PLATE,
}
