"""The list of designs and saved weapons, of a campaign or of the library."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaign.models import Member
from campaign.rights import Right
from campaign.tables import OwnTables
from campaign.views.access import campaign_page, show
from campaign.words import count
from combat.models import Weapon
from combat.rules.tables import PROJECTILES
from vehicles.diagram import sprites, thumbnail
from vehicles.models import Design, Vehicle
from vehicles.queries.designs import specs_of
from vehicles.rules.design import FLYING_LEAD, DesignSpec, Kind
from vehicles.rules.notation import write_number, write_signed
from vehicles.rules.refit import differences

PAGE = 48


class Card(NamedTuple):
    design: DesignSpec
    picture: str
    summary: str
    starter: bool
    vehicles: int = 0
    outdated: bool = False


@require_GET
@campaign_page(Right.RUN)
def designs(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    context = listing(request, Design.listed_for(member))
    in_use = Vehicle.listed_for(member).values_list("design_id").annotate(Count("id")).order_by()
    vehicles, originals = dict(in_use), _originals(campaign.ruleset, context["cards"])
    context["cards"] = [
        card._replace(
            vehicles=vehicles.get(card.design.id, 0),
            outdated=_outdated(card.design, originals),
        )
        for card in context["cards"]
    ]
    context["weapons"] = weapon_rows(Weapon.listed_for(member), campaign.tables)
    return show(request, member, "designs/list.html", context | {"frame": "campaign/base.html"})


def _originals(ruleset: str, cards: Iterable[Card]) -> dict[str, DesignSpec]:
    names = {card.design.name.casefold() for card in cards}
    library = Design.library().filter(ruleset=ruleset).values_list("id", "name")
    found = specs_of([pk for pk, name in library if name.casefold() in names])
    return {design.name.casefold(): design for design in found.values()}


def _outdated(design: DesignSpec, originals: Mapping[str, DesignSpec]) -> bool:
    original = originals.get(design.name.casefold())
    return bool(original and differences(design, original))


def listing(request: HttpRequest, designs: QuerySet[Design]) -> dict[str, Any]:
    """A page of the designs whose names hold what was searched for."""
    sought = request.GET.get("q", "").replace("\0", "").strip()
    found = designs.filter(name__icontains=sought).values_list("id", "starter")
    page = Paginator(found, PAGE).get_page(request.GET.get("page"))
    starters = dict(page.object_list)
    by_id = specs_of(starters)
    return {
        "cards": [
            Card(by_id[pk], thumbnail(by_id[pk]), _summary(by_id[pk]), starter)
            for pk, starter in starters.items()
        ],
        "sprites": sprites(by_id.values()),
        "page": page,
        "sought": sought,
        "query": urlencode({k: v for k, v in request.GET.items() if k in ("q", "game")}),
    }


def _summary(design: DesignSpec) -> str:
    if design.ruleset == FLYING_LEAD:
        weapons = count(len(design.of_kind(Kind.WEAPON)), "weapon")
        return f"Armour {design.armour} · Quality {design.quality}+ · {weapons}"
    seats = sum(seating.seats for seating in design.seating)
    return f"{count(len(design.systems), 'system')} · {count(seats, 'seat')}"


def weapon_rows(weapons: Iterable[Weapon], tables: OwnTables) -> list[dict[str, Any]]:
    projectiles: dict[str, str] = {row["key"]: row["name"] for row in PROJECTILES.rows(tables)}

    def figures(weapon: Weapon) -> str:
        if weapon.ruleset == FLYING_LEAD:
            return f"AP {write_signed(weapon.ap or 0)}"
        projectile = projectiles.get(weapon.projectile, "Its projectile is not in Table 9C")
        return projectile + ("" if weapon.pen is None else f" · PEN {write_number(weapon.pen)}")

    def filled_in(weapon: Weapon) -> str:
        values = {name: getattr(weapon, name) for name in ("name", "projectile", "pen", "ap")}
        return urlencode({name: value for name, value in values.items() if value not in (None, "")})

    return [
        {
            "id": weapon.pk,
            "name": weapon.name,
            "figures": figures(weapon),
            "query": filled_in(weapon),
        }
        for weapon in weapons
    ]
