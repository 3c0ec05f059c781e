"""A side's repair plan, as one member may see it."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaign.models import Member, Side
from campaign.words import count, listed, percent, short_date
from repairs.events import part_words
from repairs.queries.outlook import Outlook, Repairs, repairs_for, stored_outlook
from repairs.queries.prospects import WAITS
from repairs.queries.workshop import JobRow, PersonRow, workshop_of
from repairs.rules import parts
from repairs.rules.forecast import chance
from repairs.rules.model import JobKind, Shift, Wait, Work
from repairs.rules.parts import PartKey, Parts
from repairs.rules.tables import Part
from vehicles.models import Design, Loss, System, Vehicle
from vehicles.queries.condition import Whom, conditions


@dataclass(slots=True)
class JobLine:
    row: JobRow
    id: str
    place: str
    wait: Wait
    why: str  # it is not moving
    technician: str
    hours: str
    parts: str
    chance: str
    finish: str
    ahead_of: str  # the job above it
    needs_a_system: bool

    @property
    def vehicle_path(self) -> str:
        return f"vehicles/{self.row.vehicle_id}/"

    @property
    def progress(self) -> str:
        return f"value={self.row.hours_done} max={self.row.hours}"


class LotLine(NamedTuple):
    words: str
    part: str
    system: int | None
    quantity: int
    reserved: int = 0
    arrives: datetime.date | None = None
    id: int | None = None


class Plan:
    def __init__(self, member: Member, side: Side) -> None:
        self.member, self.side, self.today = member, side, member.campaign.date
        self.workshop = workshop_of(member.campaign, side.pk)
        self.outlook = Outlook()
        shifts, self.future = self.outlook.add_best_case(self.workshop)
        rows = self.workshop.jobs.values()
        self.rows = {row.id: row for row in rows if member.is_gm or not row.vehicle_hidden}
        self.works = [work for work in self.workshop.shop.jobs if work.id in self.rows]
        self.shifts = [shift for shift in shifts if shift.job.id in self.rows]

    def technician(self, pk: int | None) -> str:
        person = self._known(pk)
        return person.name if person else "The workshop" if pk else ""

    def _known(self, pk: int | None) -> PersonRow | None:
        person = self.workshop.people.get(pk or 0)
        return person if person and (self.member.is_gm or not person.hidden) else None

    def job_lines(self, start: int, stop: int) -> list[JobLine]:
        first = {shift.job.id: shift for shift in reversed(self.shifts)}
        free = dict(self.workshop.shop.stock)
        for work in self.workshop.shop.jobs:
            parts.take(free, work.reserved)
        return [
            self._line(place, work, first.get(work.id), free)
            for place, work in enumerate(self.works[start:stop], start)
        ]

    def _line(self, place: int, work: Work, first: Shift | None, free: parts.Pool) -> JobLine:
        row, wait = self.rows[work.id], self.outlook.waits[work.id]
        who = work.pinned or work.technician or (first.technician if first else None)
        person = self._known(who)
        skill = work.last_skill if not work.hours_left else person and person.repair_skill
        finish = self.outlook.finishes.get(work.id)
        short = (work.lacking or parts.pick(work.needs, free)[1]) if not work.reserved else ()
        return JobLine(
            row,
            id=str(row.id),
            place=str(place + 1),
            wait=wait,
            why=self._why(wait, _parts(short or work.needs, row), work, first),
            technician=self.technician(who) + (", pinned" if work.pinned and person else ""),
            hours=f"{row.hours_left} of {row.hours} h left",
            parts=_parts(work.reserved or work.needs, row) + (" reserved" if work.reserved else ""),
            chance=_chance(work.odds, skill) if person or not who else "",
            finish=f"Due {short_date(finish, self.today)}" if finish else "No date",
            ahead_of=str(self.works[place - 1].id) if place else "",
            needs_a_system=work.system not in self._being_stripped
            and any(part != Part.SPARES for (part, _), _ in short),
        )

    @cached_property
    def _being_stripped(self) -> set[int]:
        return {work.system for work in self.works if work.kind == JobKind.STRIP}

    def _why(self, wait: Wait, wanted: str, work: Work, first: Shift | None) -> str:
        starts = f" Work starts {short_date(first.date, self.today)}." if first else ""
        match wait:
            case Wait.NONE:
                return ""
            case Wait.PARTS_MISSING:
                return f"Needs {wanted}: not in stock or on order."
            case Wait.PARTS_COMING:
                order = "to be ordered in the morning" if work.lacking else "on its way"
                return f"Waits for {wanted}, {order}.{starts}"
        return f"{WAITS[wait]}.{starts}"

    @cached_property
    def vehicles(self) -> list[tuple[Vehicle, Repairs]]:
        """Those with something to repair, in the order of their first jobs."""
        campaign = self.member.campaign
        damaged = Vehicle.listed_for(self.member).filter(
            side=self.side, fate="", pk__in=Loss.objects.filter(campaign=campaign).values("vehicle")
        )
        states = conditions(damaged, self.today, Whom.NONE)
        if stored := stored_outlook(campaign, [self.side.pk]):
            self.outlook.likely = stored.likely
        repairs = repairs_for(campaign, states, (self.outlook, list(self.rows.values())))
        order = {
            row.vehicle_id: place for place, row in reversed(list(enumerate(self.rows.values())))
        }
        pairs = [(c.vehicle, repairs[c.vehicle.pk]) for c in states if c.vehicle.pk in repairs]
        return sorted(pairs, key=lambda pair: order.get(pair[0].pk, len(self.rows)))

    @property
    def technicians(self) -> Iterator[tuple[PersonRow, str]]:
        """Each with what they will be doing tomorrow."""
        tomorrow = self.today + datetime.timedelta(1)
        busy = {s.technician: s.job.id for s in reversed(self.shifts) if s.date == tomorrow}
        for worker in self.workshop.shop.workers:
            person = self.workshop.people[worker.id]
            if person.repair_skill is None or (person.hidden and not self.member.is_gm):
                continue
            about = f"Skill {person.repair_skill}, {count(person.hours, 'hour')} a day"
            if person.back_on:
                about += f". Wounded until {short_date(person.back_on, self.today)}"
            elif job := self.rows.get(busy.get(worker.id, 0)):
                about += f". On {job.vehicle_name}"
            yield person, about

    @cached_property
    def _fits(self) -> dict[int, tuple[str, str]]:
        """The system and design that each part fits, where the member may know of that design."""
        shop = self.workshop.shop
        wanted = {system for _, system in [*shop.stock, *(order.part for order in shop.orders)]}
        systems = System.objects.filter(pk__in=wanted - {None})
        if not self.member.is_gm:
            systems = systems.filter(design__in=Design.visible_to(self.member))
        return {
            pk: (name, of) for pk, name, of in systems.values_list("id", "name", "design__name")
        }

    def _lot(self, key: PartKey, quantity: int) -> LotLine | None:
        part, system = key
        if system is not None and system not in self._fits:
            return None
        words = part_words(part, quantity, *(self._fits[system] if system else ()))
        return LotLine(words, part, system, quantity)

    @property
    def stock(self) -> list[LotLine]:
        reserved: parts.Pool = {}
        for work in self.works:
            parts.add(reserved, work.reserved)
        shelf = {parts.SPARES: 0} | self.workshop.shop.stock
        lots = ((key, self._lot(key, quantity)) for key, quantity in shelf.items())
        return [lot._replace(reserved=reserved.get(key, 0)) for key, lot in lots if lot]

    @property
    def orders(self) -> list[LotLine]:
        orders = sorted(self.workshop.shop.orders, key=lambda order: order.date)
        lots = ((order, self._lot(order.part, order.quantity)) for order in orders)
        return [lot._replace(arrives=order.date, id=order.id) for order, lot in lots if lot]

    @property
    def lacks_parts(self) -> bool:
        return any(work.lacking for work in self.works)


def _chance(odds: int | None, skill: int | None) -> str:
    if odds is None:
        return "No roll"
    return f"{percent(chance(odds + (skill or 0)))} chance{' unskilled' * (skill is None)}"


def _parts(needs: Parts, row: JobRow) -> str:
    return listed(part_words(part, quantity, row.system_name) for (part, _), quantity in needs)
