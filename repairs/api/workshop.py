import datetime
from collections.abc import Sequence
from typing import NotRequired, TypedDict

from django.db.models import QuerySet

from campaign.api.resources import ById, Filters, OneOf, Resource
from campaign.models import Side
from repairs.models import GameSession, Job, JobState, Order, Stock
from repairs.models.job import LEVELS
from repairs.models.parts import Lot
from repairs.queries.outlook import current_outlook
from repairs.rules.model import JobKind, Wait
from repairs.rules.tables import Level, Part
from vehicles.models import Design, Person, System, Vehicle


class JobShape(TypedDict):
    """`waiting` is why an open job is not moving; `done_on` is its date if every roll passes."""

    id: int
    vehicle: int
    side: int | None
    system: str
    system_id: int
    kind: JobKind
    level: Level | None
    function: str | None
    state: JobState
    place: int | None
    hours: int
    hours_left: int
    held: bool
    technician: int | None
    pinned: int | None
    reserved: dict[str, int]
    waiting: Wait | None
    done_on: datetime.date | None
    closed_on: datetime.date | None


class JobFilters(Filters):
    vehicle = ById(Vehicle, "vehicle_id")
    side = ById(Side, "side_id")
    state = OneOf(choices=JobState.choices, label="")
    level = OneOf(choices=LEVELS, label="")


class Jobs(Resource):
    """Jobs, open and closed. An open job's `place` in its side's queue counts from 1."""

    model, route, shape, filters = Job, "jobs", JobShape, JobFilters

    def show(self, rows: Sequence[Job]) -> list[JobShape]:
        busy = sorted({job.side_id for job in rows if job.state == JobState.OPEN})
        outlook, places = current_outlook(self.campaign, busy)[0], self.places(busy)
        sides = self.seen(Side, (job.side_id for job in rows))
        people = self.seen(Person, (pk for j in rows for pk in (j.technician_id, j.pinned_id)))
        return [
            {
                "id": job.pk,
                "vehicle": job.vehicle_id,
                "side": sides.get(job.side_id),
                "system": job.system_name,
                "system_id": job.system_id,
                "kind": JobKind(job.kind),
                "level": Level(job.level) if job.level else None,
                "function": job.function or None,
                "state": JobState(job.state),
                "place": places.get(job.pk),
                "hours": job.hours,
                "hours_left": job.hours_left,
                "held": job.held,
                "technician": people.get(job.technician_id),
                "pinned": people.get(job.pinned_id),
                "reserved": job.reserved,
                "waiting": outlook.waits.get(job.pk) or None,
                "done_on": outlook.finishes.get(job.pk),
                "closed_on": job.closed_on,
            }
            for job in rows
        ]

    def places(self, sides: list[int]) -> dict[int, int]:
        """Counted among the jobs that the member sees, so that no gap gives one away."""
        queue = self.rows().filter(state=JobState.OPEN, side_id__in=sides)
        places, counts = {}, dict.fromkeys(sides, 0)
        for pk, side in queue.order_by("priority", "number").values_list("pk", "side_id"):
            places[pk] = counts[side] = counts[side] + 1
        return places


class StockShape(TypedDict):
    """All but spares fit one `system`, given by id."""

    id: int
    side: int
    part: Part
    system: int | None
    quantity: int


class OrderShape(StockShape):
    arrives: datetime.date


class LotFilters(Filters):
    side = ById(Side, "side_id")


def _lot(lot: Lot) -> StockShape:
    return {
        "id": lot.pk,
        "side": lot.side_id,
        "part": Part(lot.part),
        "system": lot.system_id,
        "quantity": lot.quantity,
    }


class Stocks(Resource):
    """What is on the shelf, reserved or not."""

    model, route, shape, filters = Stock, "stock", StockShape, LotFilters

    def show(self, rows: Sequence[Stock]) -> list[StockShape]:
        return [_lot(lot) for lot in rows]


class Orders(Resource):
    """Orders that have yet to arrive."""

    model, route, shape, filters = Order, "orders", OrderShape, LotFilters

    def show(self, rows: Sequence[Order]) -> list[OrderShape]:
        return [{**_lot(order), "arrives": order.arrives} for order in rows]


class SystemShape(TypedDict):
    id: int
    design: int
    name: str


class SystemFilters(Filters):
    design = ById(Design, "design_id")


class Systems(Resource):
    """The designs' systems, with the ids by which stock and orders name what a part fits."""

    model, route, shape, filters = System, "systems", SystemShape, SystemFilters

    def rows(self) -> QuerySet[System]:
        return super().rows().select_related(None)

    def show(self, rows: Sequence[System]) -> list[SystemShape]:
        return [{"id": row.pk, "design": row.design_id, "name": row.name} for row in rows]


class GameSessionShape(TypedDict):
    id: int
    number: int
    date: datetime.date
    opened_at: datetime.datetime
    closed_at: datetime.datetime | None
    notes: str
    gm_notes: NotRequired[str]


class GameSessions(Resource):
    """Game sessions. The open one has no `closed_at`."""

    model, route, shape = GameSession, "sessions", GameSessionShape

    def show(self, rows: Sequence[GameSession]) -> list[GameSessionShape]:
        return [self.session(row) for row in rows]

    def session(self, row: GameSession) -> GameSessionShape:
        shown: GameSessionShape = {
            "id": row.pk,
            "number": row.number,
            "date": row.date,
            "opened_at": row.opened_at,
            "closed_at": row.closed_at,
            "notes": row.notes,
        }
        if self.member.is_gm:
            shown["gm_notes"] = row.gm_notes
        return shown
