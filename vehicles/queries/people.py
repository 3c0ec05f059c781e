import datetime
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.models import Member
from campaign.words import count, short_date
from vehicles.models import Person

COLUMNS = (
    *("id", "name", "hidden", "dead", "back_on", "repair_skill", "hours", "side__name"),
    *("role", "vehicle_id", "vehicle__name", "vehicle__hidden"),
)


class PersonLine(NamedTuple):
    path: str
    name: str
    hidden: bool
    health: str
    tone: str
    trade: str
    side: str
    role: str
    vehicle_path: str
    vehicle: str


def health(dead: bool, back_on: datetime.date | None, today: datetime.date) -> tuple[str, str]:
    """In words, with its tone."""
    if dead:
        return "Killed", "bad"
    return (f"Wounded until {short_date(back_on, today)}", "warn") if back_on else ("", "")


def person_rows(people: QuerySet[Person]) -> "QuerySet[Person, tuple[Any, ...]]":
    return people.values_list(*COLUMNS)


def person_lines(member: Member, rows: Iterable[tuple[Any, ...]]) -> list[PersonLine]:
    lines = []
    for pk, name, hidden, dead, back_on, skill, hours, side, *seat in rows:
        role, vehicle_id, vehicle, vehicle_hidden = seat
        seen = vehicle_id and (member.is_gm or not vehicle_hidden)
        lines.append(
            PersonLine(
                f"people/{pk}/",
                name,
                hidden,
                *health(dead, back_on, member.campaign.date),
                "" if skill is None else f"Repair skill {skill}, {count(hours, 'hour')} a day",
                side,
                *(
                    (role.capitalize(), f"vehicles/{vehicle_id}/", vehicle)
                    if seen
                    else ("", "", "")
                ),
            )
        )
    return lines
