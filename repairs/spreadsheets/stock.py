"""The sheet of stock."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from campaign import limits
from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.models import Campaign, Side
from repairs.actions.parts import set_stocks
from repairs.models import Stock
from repairs.models.parts import PARTS
from repairs.rules.tables import Part
from repairs.spreadsheets.names import SIDE, Names, Sides
from repairs.spreadsheets.report import Report
from vehicles.models import Design, System
from vehicles.spreadsheets import cells
from vehicles.spreadsheets.layout import Column, Layout, Values
from vehicles.spreadsheets.tables import Row

_LABELS = dict(PARTS)
_PARTS = {"spare": Part.SPARES.value} | {
    word: part for part, label in PARTS for word in (part, label, f"{label}s")
}

LAYOUT = Layout(
    "stock",
    "Stock",
    "stock",
    "A row for each part. The quantity replaces what is on the shelf.",
    (
        Column(
            "name",
            "Part",
            "Spares, critical part or replacement system.",
            cells.choice(_PARTS, "spares, critical part or replacement system"),
            write=_LABELS.__getitem__,
        ),
        Column("design", "Design", "The design that it fits. Spares fit anything."),
        Column("system", "System", "The system that it fits."),
        SIDE,
        Column(
            "quantity",
            "Quantity",
            "How many there are, reserved ones included.",
            cells.whole(0, limits.QUANTITY),
            also=("Qty", "In stock", "Count"),
        ),
    ),
)


def export(campaign: Campaign) -> Iterator[Values]:
    shelf = Stock.objects.filter(campaign=campaign, quantity__gt=0).order_by("side_id", "id")
    for lot in shelf.select_related("side", "system__design"):
        fits = {"design": lot.system.design, "system": lot.system} if lot.system else {}
        yield {"name": lot.part, "side": lot.side, "quantity": lot.quantity, **fits}


class _Systems:
    def __init__(self, campaign: Campaign) -> None:
        designs = Design.objects.filter(campaign=campaign, removed=False).in_bulk()
        own = defaultdict(list)
        for system in System.objects.filter(design_id__in=designs, removed=False):
            system.design = designs[system.design_id]
            own[system.design].append(system)
        self.designs = Names(designs.values(), "design")
        self.systems = {design: Names(systems, "system") for design, systems in own.items()}

    def fitted(self, values: Values) -> System | None:
        for key in ("design", "system"):
            if values["name"] == Part.SPARES and key in values:
                raise Refusal("Spares fit anything, so leave this empty.", key)
            if values["name"] != Part.SPARES and key not in values:
                raise Refusal(f"Say which {key} this part fits.", key)
        if values["name"] == Part.SPARES:
            return None
        return self.systems[self.designs.one(values["design"])].one(values["system"])


def apply(change: Change, rows: Sequence[Row], sides: Sides, report: Report) -> None:
    systems = _Systems(change.campaign)
    stock = Stock.objects.filter(campaign=change.campaign)
    shelf = {(lot.side_id, *lot.part_key): lot for lot in stock}
    seen: dict[tuple[Side, str, System | None], Row] = {}
    counts = []
    for row in rows:
        with report.blaming(row):
            side = sides.one(row.values["side"]) if "side" in row.values else sides.party
            part, system = row.name, systems.fitted(row.values)
            if (quantity := row.values.get("quantity")) is None:
                raise Refusal("Say how many there are.", "quantity")
            if (first := seen.setdefault((side, part, system), row)) is not row:
                raise Refusal(f"Row {first.number} is the same part. Make them one row.", "name")
            lot = shelf.get((side.pk, part, system.pk if system else None)) or Stock(quantity=0)
            name = _LABELS[part] + (f" for {system.design}: {system}" if system else "")
            if lot.pk or not quantity:
                details = LAYOUT.differences({"quantity": lot.quantity}, row.values)
                report.add([row], f"{name} ({side})", details, lot.pk or 0)
            else:
                report.add([row], f"{name} ({side})", [f"Quantity: {quantity}"], None)
            lot.campaign, lot.side, lot.part, lot.system = change.campaign, side, part, system
            counts.append((lot, quantity))
    set_stocks(change, counts)
