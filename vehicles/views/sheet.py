from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse

from campaign.log import reading
from campaign.models import Member
from campaign.queries import listed_or_404
from campaign.rights import Right
from campaign.views.access import campaign_page, show
from vehicles.models import Person, Vehicle
from vehicles.queries.cards import Card, cards_for
from vehicles.queries.condition import Whom
from vehicles.rules.design import Role, Seating
from vehicles.views.roster import roster_context

HISTORY = 14
SHEETS_PRINTED = 200


class SeatGroup(NamedTuple):
    """One group of seats, with the people that the member may see in it."""

    seating: Seating
    people: list[Person]

    @property
    def title(self) -> str:
        return (
            "Passengers" if self.seating.role == Role.PASSENGER else self.seating.role.capitalize()
        )

    @property
    def empty(self) -> int:
        return self.seating.seats - len(self.people)

    @property
    def can_take_more(self) -> bool:
        return sum(not person.unnamed for person in self.people) < self.seating.seats


def seat_groups(member: Member, card: Card) -> list[SeatGroup]:
    condition, order = card.condition, list(Role)
    return [
        SeatGroup(seating, sorted(people, key=lambda person: person.number))
        for seating in sorted(card.design.seating, key=lambda s: order.index(Role(s.role)))
        for people in [[p for p in condition.holders(seating) if member.is_gm or not p.hidden]]
    ]


def sheet_context(member: Member, vehicle: Vehicle) -> dict[str, Any]:
    [card] = cards_for(member, [vehicle])
    seats = seat_groups(member, card)
    return {
        "card": card,
        "cards": [card],
        "vehicle": vehicle,
        "seat_groups": seats,
        "hurt": [person.name for group in seats for person in group.people if person.back_on],
        "history": reading.history(member, HISTORY, vehicle_id=vehicle.pk),
        "may_edit": member.may(Right.ANNOTATE, vehicle),
    }


@campaign_page()
def sheet(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    vehicle = listed_or_404(Vehicle, member, pk)
    return show(request, member, "vehicles/sheet.html", sheet_context(member, vehicle))


@campaign_page()
def record_sheets(request: HttpRequest, member: Member, pk: int | None = None) -> HttpResponse:
    """A page of paper for one vehicle, or for each on the roster."""
    if pk is None:
        context = roster_context(request, member, SHEETS_PRINTED, Whom.ALL)
    else:
        vehicle = listed_or_404(Vehicle, member, pk)
        context = {"cards": cards_for(member, [vehicle])}
    context["sheets"] = [(card, seat_groups(member, card)) for card in context["cards"]]
    return show(request, member, "vehicles/print.html", context)
