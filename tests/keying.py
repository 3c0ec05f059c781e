"""Filling in the design editor and the tables page without a browser."""

from django.contrib.auth.models import Group
from django.test import Client

from tests.game import new_user


def cells(grid, rows):
    return {f"{grid}-{name}": [row.get(name, "") for row in rows] for name in rows[0]}


def as_drawn(form):
    """What a browser would send if nothing were touched."""
    data = {}
    for field in form:
        value = field.value()
        if isinstance(value, list):
            data |= cells(field.name, value) if value else {}
        elif value is not None:
            data[field.name] = value
    return data


def clerk(name="clerk"):
    """A browser logged in as someone in the Data entry group."""
    user = new_user(name)
    user.is_staff = True
    user.save()
    user.groups.add(Group.objects.get(name="Data entry"))
    client = Client()
    client.force_login(user)
    return client


JEEP = {"name": "Jeep", "source": "Living Steel", "page": "94"} | cells(
    "systems",
    [
        {
            "name": "Cab",
            "hit_range": "00–39",
            "pf": "1,5",
            "damage_number": "−2",
            "seats": "1",
            "occupants": "driver",
            "functions": "Steering (move), Brakes",
        },
        {},
        {
            "name": "Engine",
            "hit_range": "40-99",
            "pf": "6",
            "damage_number": "+1",
            "functions": "Motor* (move), Cooling",
        },
    ],
)
