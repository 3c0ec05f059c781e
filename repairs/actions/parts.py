"""Stock and orders."""

import datetime
from collections import Counter
from collections.abc import Iterable

from campaign import limits
from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.models import Side
from repairs import events
from repairs.actions.ledger import about_part, in_the_workshop
from repairs.models import Job, JobState, Order, Stock
from repairs.queries.workshop import workshop_of
from repairs.rules.model import ORDER_DAYS
from repairs.rules.tables import Part
from vehicles.models import System


def set_stock(change: Change, side: Side, part: str, system: System | None, quantity: int) -> None:
    set_stocks(change, [(_shelf(change, side, part, system), quantity)])


def set_stocks(change: Change, quantities: Iterable[tuple[Stock, int]]) -> None:
    """Give each row its quantity. One that is not yet saved starts at 0."""
    changed, fewer = [], []
    for row, quantity in quantities:
        if quantity != row.quantity:
            fewer += [row] if quantity < row.quantity else []
            row.quantity = quantity
            changed.append(row)
            change.log(events.STOCKED, **about_part(row.side, row.part, row.system, quantity))
    change.save_all(row for row in changed if row.quantity)
    change.delete_all(row for row in changed if not row.quantity)
    for side in _overdrawn(fewer):
        with in_the_workshop(change, side) as workshop:
            workshop.shop.reserve()


def add_stock(change: Change, side: Side, part: str, system: System | None, quantity: int) -> None:
    set_stock(change, side, part, system, _shelf(change, side, part, system).quantity + quantity)


def place_order(
    change: Change,
    side: Side,
    part: str,
    system: System | None,
    quantity: int,
    arrives: datetime.date | None = None,
) -> Order:
    campaign, system = change.campaign, _fitted(part, system)
    arrives = arrives or campaign.in_days(ORDER_DAYS)
    if not campaign.date < arrives <= campaign.in_days(limits.DAYS):
        raise Refusal("An order must arrive after today, and within ten years.", "arrives")
    order = Order(
        campaign=campaign, side=side, part=part, system=system, quantity=quantity, arrives=arrives
    )
    change.save(order)
    change.log(events.ORDERED, arrives=arrives, **about_part(side, part, system, quantity))
    return order


def order_what_is_missing(change: Change, side: Side, *, hidden_too: bool = True) -> None:
    """Order what the workable jobs lack, over and above stock and earlier orders."""
    workshop = workshop_of(change.campaign, side.pk)
    shop = workshop.shop
    shop.reserve()
    shop.jobs = [job for job in shop.jobs if hidden_too or not workshop.jobs[job.id].vehicle_hidden]
    missing = shop.missing()
    systems = System.objects.select_related("design").in_bulk({key[1] for key, _ in missing})
    for (part, system), quantity in missing:
        place_order(change, side, part, systems.get(system), quantity)


def cancel_order(change: Change, order: Order) -> None:
    change.delete(order)
    change.log(
        events.ORDER_CANCELLED, **about_part(order.side, order.part, order.system, order.quantity)
    )


def _fitted(part: str, system: System | None) -> System | None:
    if part == Part.SPARES:
        return None
    if system is None:
        raise Refusal("Say which system this part fits.", "system")
    return system


def _shelf(change: Change, side: Side, part: str, system: System | None) -> Stock:
    where = {"side": side, "part": part, "system": _fitted(part, system)}
    return Stock.objects.filter(**where).first() or Stock(
        campaign=change.campaign, quantity=0, **where
    )


def _overdrawn(stock: list[Stock]) -> list[Side]:
    """The sides whose jobs have reserved more than these rows hold."""
    jobs = Job.objects.filter(side_id__in={row.side_id for row in stock}, state=JobState.OPEN)
    reserved: Counter[tuple[int, str, int | None]] = Counter()
    for side, system, held in jobs.values_list("side_id", "system_id", "reserved"):
        for part, quantity in held.items():
            reserved[side, part, None if part == Part.SPARES else system] += quantity
    short = (row.side for row in stock if row.quantity < reserved[row.side_id, *row.part_key])
    return list(dict.fromkeys(short))
