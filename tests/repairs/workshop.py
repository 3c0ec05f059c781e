"""Short ways to say what the workshop's tests keep saying."""

import html

from campaign.models import Event
from repairs.models import Job, Order

STEERING = "Driver compartment: Steering"  # needed to move
BRAKES = "Driver compartment: Brakes"
MOTOR = "Power train: Motor"  # critical
COOLING = "Power train: Cooling"
WHEELS = "Suspension: Wheels"  # needed to move
SPRINGS = "Suspension: Springs"
DOORS = "Passenger area: Doors"


def jobs_of(game, *levels, function=BRAKES, **vehicle):
    """A job at each level, on a vehicle of its own."""
    return [
        game.damage(game.vehicle(f"Truck {number}", **vehicle), function, level)
        for number, level in enumerate(levels, Job.objects.count() + 1)
    ]


def on(job, action):
    return f"jobs/{job.pk}/{action}/"


def now(rows, field):
    """What each row holds in the database."""
    return [getattr(type(row).objects.get(pk=row.pk), field) for row in rows]


def queue():
    return list(Job.objects.filter(state="open").order_by("priority", "number"))


def on_order():
    return list(Order.objects.order_by("id").values_list("part", "quantity", "arrives"))


def dates_of(kind):
    return list(Event.objects.filter(kind=kind).order_by("id").values_list("date", flat=True))


def plan(seat, **query):
    return html.unescape(seat.page("workshop/", **query))
