"""The workshop's part in pages that lower apps own."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.template.context import Context
from django.utils.html import format_html

from repairs.actions.damage import worst
from repairs.queries import prospects
from repairs.queries.outlook import Repairs, repairs_for
from repairs.queries.workshop import JobRow
from repairs.rules.model import Wait
from repairs.rules.tables import Level
from vehicles.models import Vehicle
from vehicles.queries.cards import Card, FunctionLine

register = template.Library()


@register.simple_tag(takes_context=True)
def add_repairs(context: Context, cards: Sequence[Card]) -> dict[int, Repairs]:
    campaign = context["campaign"]
    repairs = repairs_for(campaign, [card.condition for card in cards])
    prospects.fill_in(cards, repairs)
    return repairs


@register.simple_tag(takes_context=True)
def by_next_session(context: Context, vehicle: Vehicle, repairs: dict[int, Repairs]) -> str:
    own = repairs.get(vehicle.pk)
    words = own and prospects.by_next_session(own, context["campaign"])
    return format_html("<p>{}</p>", words) if words else ""


@register.inclusion_tag("repairs/panel.html", takes_context=True)
def repairs_panel(
    context: Context, vehicle: Vehicle, repairs: dict[int, Repairs]
) -> dict[str, Any]:
    if not (own := repairs.get(vehicle.pk)):
        return {}
    outlook = own.outlook
    return {
        "repairs": own,
        "jobs": [
            (
                job,
                prospects.WAITS.get(outlook.waits.get(job.id, Wait.NONE)),
                outlook.finishes.get(job.id),
            )
            for job in own.jobs
        ],
        "today": context["campaign"].date,
        "side_id": vehicle.side_id,
        "base": None if context.get("read_only") else context["base"],
        "manage": context["member"].runs_workshop,
    }


@register.filter
def level(functions: Sequence[FunctionLine]) -> str:
    """A system's damage level."""
    levels = [Level(line.loss.level) for line in functions if line.loss]
    return worst(levels).label if levels else ""


_AT_ONCE = (
    '<button class="btn btn-sm" form="act" formaction="{}{}" name="{}" value="{}">{}</button> '
)
_DIALOG = '<a class="btn btn-sm" data-dialog href="{}{}">{}</a> '


@register.simple_tag(takes_context=True)
def mend(
    context: Context, job: JobRow, wait: Wait, first_job: int = 0, needs_a_system: bool = False
) -> str:
    """The buttons that get a waiting job moving."""
    base, gm, own = context["base"], context["member"].is_gm, f"jobs/{job.id}/"

    def at_once(label: str, path: str, name: str = "", value: object = "") -> str:
        return format_html(_AT_ONCE, base, path, name, value, label)

    def dialog(label: str, path: str) -> str:
        return format_html(_DIALOG, base, path, label)

    donor = dialog("Take it from another vehicle", f"{own}donor/") if needs_a_system else ""
    match wait:
        case Wait.HELD:
            return at_once("Take off hold", f"{own}hold/", "held", "false")
        case Wait.PINNED_UNFIT:
            return at_once("Unpin", f"{own}pin/", "technician")
        case Wait.PARTS_MISSING:
            order = at_once("Order what is missing", f"sides/{job.side_id}/order-missing/", "all")
            return format_html("{}{}", order, donor)
        case Wait.PARTS_COMING:
            return donor
        case Wait.QUEUED if first_job not in (0, job.id):
            return at_once("Put it first", f"{own}move/", "ahead_of", first_job)
        case Wait.AWAY if gm:
            return dialog("Bring it back", f"vehicles/{job.vehicle_id}/edit/")
        case Wait.ROLL if gm:
            return dialog("Make the roll", f"{own}roll/")
        case Wait.NO_TECHNICIAN if gm:
            return dialog("Add a technician", f"people/new/?repair_skill=2&side={job.side_id}")
    return ""
