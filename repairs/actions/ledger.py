"""Writes down what the scheduler did: each table read once, and written once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any

from campaign.log.change import Change
from campaign.models import Side
from campaign.queries import by_id
from repairs import events
from repairs.actions.damage import record_loss
from repairs.models import Job, JobState, Order, Stock
from repairs.queries.workshop import Workshop, facility_modifiers, workshop_of
from repairs.rules.model import (
    Blocked,
    Delivery,
    Dropped,
    Finished,
    Happening,
    JobKind,
    OfAJob,
    Ordered,
    Recovered,
    Rolled,
    RollWanted,
    Work,
)
from repairs.rules.parts import PartKey, Parts
from repairs.rules.tables import Level
from vehicles.events import RECOVERED
from vehicles.models import Loss, Person, System, Vehicle
from vehicles.queries.condition import condition_of, losses_of

_PROGRESS = ("hours_left", "begun", "last_skill", "rolls", "ruined_on", "blocked")
_progress = attrgetter(*_PROGRESS)


@contextmanager
def in_the_workshop(change: Change, side: Side) -> Iterator[Workshop]:
    """One side's workshop, for work done during play."""
    workshop = workshop_of(change.campaign, side.pk)
    ledger = Ledger(change, [side], [workshop])
    yield workshop
    ledger.write()


def about_part(side: Side, part: str, system: System | None, quantity: int) -> dict[str, Any]:
    """What every event about parts says."""
    fits = {"system": system.name, "design": system.design} if system else {}
    return {"side": side, "part": part, "quantity": quantity, **fits}


class Ledger:
    """Make it before the workshops run, and `write` it after."""

    def __init__(self, change: Change, sides: Sequence[Side], workshops: list[Workshop]) -> None:
        self.change, self.workshops = change, workshops
        self.sides = {side.pk: side for side in sides}
        self.works = [(job, shop.jobs[job.id]) for shop in workshops for job in shop.shop.jobs]
        self.facility = facility_modifiers(change.campaign)
        self.mended: list[Loss] = []
        self.rigged: list[Loss] = []

    def write(self) -> None:
        news = [(item, self.sides[w.side_id]) for w in self.workshops for item in w.shop.happened]
        news.sort(key=lambda pair: pair[0].date)
        self._load([item for item, _ in news])
        campaign, today = self.change.campaign, self.change.campaign.date
        for item, side in news:
            campaign.date = item.date
            self._note(item, side)
        campaign.date = today
        self.change.save_all(self.jobs.values())
        self.change.save_all(self.rigged)
        self.change.delete_all(self.mended)
        self.change.save_all(self.people.values())
        for workshop in self.workshops:
            self._write_parts(workshop)

    def _load(self, news: list[Happening]) -> None:
        changed = {
            work.id: work
            for work, row in self.works
            if not work.open
            or _progress(work) != _progress(row)
            or (work.technician, _by_kind(work.reserved)) != (row.technician_id, row.reserved)
        }
        self.jobs = by_id(Job, changed)
        for pk, job in self.jobs.items():
            work = changed[pk]
            vars(job).update(zip(_PROGRESS, _progress(work), strict=True))
            job.technician_id, job.reserved = work.technician, _by_kind(work.reserved)

        workers = {worker.id: worker for w in self.workshops for worker in w.shop.workers}
        self.people = by_id(Person, workers)
        for pk, person in self.people.items():
            person.back_on, person.hours_used = workers[pk].back_on, workers[pk].hours_used

        self.rows = {work.id: row for work, row in self.works}
        self.vehicles = by_id(Vehicle, {n.job.vehicle for n in news if isinstance(n, OfAJob)})
        self.losses: defaultdict[tuple[int, int], list[Loss]] = defaultdict(list)
        finished = {item.job.vehicle for item in news if isinstance(item, Finished)}
        for loss in losses_of(finished):
            self.losses[loss.vehicle_id, loss.system_id].append(loss)
        lots = [n.delivery if isinstance(n, Ordered) else n for n in news]
        fitted = {lot.part[1] for lot in lots if isinstance(lot, Delivery)} - {None}
        self.systems = System.objects.select_related("design").in_bulk(fitted)

    def _note(self, news: Happening, side: Side) -> None:
        log = self.change.log
        match news:
            case Rolled():
                self._rolled(news)
            case Finished():
                self._finished(news)
            case Delivery():
                log(events.ARRIVED, **self._lot(side, news))
            case Ordered():
                log(events.ORDERED, arrives=news.delivery.date, **self._lot(side, news.delivery))
            case Recovered():
                log(RECOVERED, person=self.people[news.worker.id])
            case RollWanted():
                log(events.ROLL_WANTED, **self._about(news.job))
            case Blocked() if not side.opposition:
                log(events.BLOCKED, wait=news.wait, **self._about(news.job))
            case Dropped():
                self._close(news.job, JobState.CANCELLED)
                log(events.JOB_CANCELLED, **self._about(news.job))

    def _rolled(self, news: Rolled) -> None:
        facility = self.facility[self.rows[news.job.id].vehicle_facility]
        who = self.people.get(news.technician or 0)
        self._spend(news.job, news.ruined)
        self.change.log(
            events.ROLL_FAILED if news.failed else events.ROLL_PASSED,
            roll=news.roll.value,
            typed=news.roll.typed,
            odds=news.target - news.skill - facility,
            skill=news.skill,
            facility=facility,
            target=news.target,
            ruined=bool(news.ruined),
            hours_left=news.job.hours_again,
            **self._about(news.job),
            **({"person": who} if who else {}),
        )

    def _finished(self, news: Finished) -> None:
        work, log = news.job, self.change.log
        self._spend(work, news.spent)
        self._close(work, JobState.DONE)
        losses = self.losses[work.vehicle, work.system]
        if work.kind == JobKind.REPAIR:
            self.mended += losses
            log(events.REPAIRED, functions=[loss.function for loss in losses], **self._about(work))
        elif work.kind == JobKind.RIG:
            function = self.rows[work.id].function
            for loss in losses:
                if loss.function == function:
                    loss.rigged = True
                    self.rigged.append(loss)
            name = self.rows[work.id].system_name
            log(
                events.RIGGED,
                vehicle=self.vehicles[work.vehicle],
                system=name,
                functions=[function],
            )
        else:
            log(events.STRIPPED, **self._about(work))
            self.change.save(self.jobs[work.id])  # closed, before the loss would cancel it
            donor = condition_of(self.vehicles[work.vehicle], news.date)
            system = donor.system(work.system)
            functions = [function.name for function in system.functions]
            # On hold, or the workshop would at once spend the replacement on the donor itself.
            record_loss(self.change, donor, system, functions, Level.NO_REP, held=True)

    def _close(self, work: Work, state: JobState) -> None:
        self.jobs[work.id].state, self.jobs[work.id].closed_on = state, self.change.campaign.date

    def _spend(self, work: Work, parts: Parts) -> None:
        if parts:
            job = self.jobs[work.id]
            job.spent = dict(Counter(job.spent) + Counter(_by_kind(parts)))

    def _about(self, work: Work) -> dict[str, Any]:
        row = self.rows[work.id]
        return {"vehicle": self.vehicles[work.vehicle], "system": row.function or row.system_name}

    def _lot(self, side: Side, lot: Delivery) -> dict[str, Any]:
        part, system = lot.part
        return about_part(side, part, self.systems.get(system), lot.quantity)

    def _write_parts(self, workshop: Workshop) -> None:
        change, shop = self.change, workshop.shop
        if not shop.happened:
            return

        def where(key: PartKey) -> dict[str, Any]:
            own = {"campaign_id": change.campaign.pk, "side_id": workshop.side_id}
            return own | {"part": key[0], "system_id": key[1]}

        shelf = {row.part_key: row for row in Stock.objects.filter(side_id=workshop.side_id)}
        change.delete_all(row for key, row in shelf.items() if not shop.stock[key])
        kept = {key: shelf.get(key) or Stock(**where(key)) for key, n in shop.stock.items() if n}
        for key, row in kept.items():
            row.quantity = shop.stock[key]
        change.save_all(kept.values())

        waiting = {order.id for order in shop.orders}
        orders = Order.objects.filter(side_id=workshop.side_id)
        change.delete_all(order for order in orders if order.pk not in waiting)
        change.save_all(
            Order(**where(order.part), quantity=order.quantity, arrives=order.date)
            for order in shop.orders
            if order.id is None
        )


def _by_kind(parts: Parts) -> dict[str, int]:
    return {part: quantity for (part, _), quantity in parts}
