"""One side's workshop, a day at a time. Real time, plans and forecasts all run this.

A day depends only on the state that it starts from, so thirty days at once come out the same
as thirty single days.
"""

import datetime
import heapq
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from campaign.dice import Roll
from repairs.rules import parts
from repairs.rules.model import (
    BLOCKS,
    ORDER_DAYS,
    RUINOUS_MISS,
    Blocked,
    Delivery,
    Dropped,
    Finished,
    Happening,
    JobKind,
    Ordered,
    Recovered,
    Rolled,
    RollWanted,
    Shift,
    Wait,
    Work,
    Worker,
)
from repairs.rules.parts import PartKey, Parts, Pool
from repairs.rules.tables import Part

# Makes a job's Success Roll, or gives None to leave it to the table.
Roller = Callable[[Work], Roll | None]


@dataclass(eq=False)
class Shop:
    today: datetime.date
    jobs: list[Work] = field(default_factory=list)  # by priority
    workers: list[Worker] = field(default_factory=list)
    stock: Pool = field(default_factory=dict)  # reserved parts included
    orders: list[Delivery] = field(default_factory=list)
    auto_order: bool = True
    happened: list[Happening] = field(default_factory=list)
    shifts: list[Shift] | None = None  # filled in if a list is given

    def __post_init__(self) -> None:
        self.workers.sort(key=lambda w: (-w.hours, -(w.skill or 0), w.number))
        self.technicians: dict[int, Worker] = {}
        self._rigs: defaultdict[tuple[int, int], list[Work]] = defaultdict(list)
        self._strips = [job for job in self.jobs if job.kind == JobKind.STRIP]
        for rank, job in enumerate(self.jobs):
            job.rank = rank
            if job.kind == JobKind.RIG:
                self._rigs[job.vehicle, job.system].append(job)
        self._anyones: list[tuple[int, Work]] = []  # a heap of the ready jobs that nobody has
        self._own: defaultdict[int, list[Work]] = defaultdict(list)
        self._unrolled: list[Work] = []
        # Sharing the parts out again could change something. Starting or finishing a job cannot:
        # it takes only parts that no higher job had a claim on.
        self._unsettled = True
        self._idle = False

    @property
    def next_news(self) -> datetime.date | None:
        """The next day on which anything can happen."""
        if self._unsettled or not self._idle:
            return self.today + datetime.timedelta(1)
        dates = [order.date for order in self.orders]
        return min(dates + [w.back_on for w in self.workers if w.back_on], default=None)

    def run_day(self, date: datetime.date, roller: Roller) -> None:
        """Run `date`, which is no later than `next_news`."""
        self.today = date
        self._morning()
        for job in self._unrolled[:]:
            self.make_roll(job, roller)
        self._idle = True
        for technician in self.technicians.values():
            self._working_day(technician, roller)
        for worker in self.workers:
            worker.hours_used = 0

    # Morning

    def _morning(self) -> None:
        for order in [order for order in self.orders if order.date <= self.today]:
            self.orders.remove(order)
            parts.add(self.stock, ((order.part, order.quantity),))
            self._report(order._replace(date=self.today))
        for worker in self.workers:
            if worker.back_on and worker.back_on <= self.today:
                worker.back_on = None
                self._report(Recovered(self.today, worker))
        if self._unsettled:
            self.reserve()
            self._unsettled = False
            if self.auto_order and self.technicians:
                self.order_what_is_missing()
            self._note_blocks()

    def _report(self, news: Happening) -> None:
        self.happened.append(news)
        self._unsettled = True

    def reserve(self) -> None:
        """Share the parts out, and line up the jobs that can then be worked."""
        self.jobs = [job for job in self.jobs if job.open]
        fit = self.technicians = {
            w.id: w for w in self.workers if w.skill is not None and not w.back_on
        }
        free, wanting = dict(self.stock), []
        for job in self.jobs:
            job.workable = not (job.held or job.away) and (not job.pinned or job.pinned in fit)
            job.lacking = ()
            if not (job.workable and job.needs):
                job.reserved = ()
            elif job.begun and job.reserved and parts.pick(job.reserved, free)[0] == job.reserved:
                parts.take(free, job.reserved)
            else:
                job.reserved = ()
                wanting.append(job)
        self._share_out(wanting, free)
        self._line_up()

    def _share_out(self, wanting: list[Work], free: Pool) -> None:
        unreserved = dict(free)  # in stock or on its way
        parts.add(unreserved, tuple((order.part, order.quantity) for order in self.orders))
        parts.add(unreserved, tuple(_stripped(j) for j in self._strips if j.open and j.workable))
        unclaimed, short = dict(unreserved), []
        for job in wanting:
            found, lacking = parts.pick(job.needs, free)
            if not lacking and job.ruined_on != self.today:
                job.reserved = found
                for pool in (free, unclaimed, unreserved):
                    parts.take(pool, found)
                continue
            short.append(job)
            found, lacking = parts.pick(job.needs, unclaimed)
            if not lacking:  # the rest is on its way, so lower jobs must leave it what there is
                parts.take(unclaimed, found)
                parts.take_what_there_is(free, found)
        for job in short:
            found, job.lacking = parts.pick(job.needs, unreserved)
            parts.take(unreserved, found)

    def _line_up(self) -> None:
        self._anyones, self._unrolled = [], []
        self._own.clear()
        for job in self.jobs:
            ready = job.ready
            if not job.hours_left:
                self._unrolled += [job] if ready else []
                continue
            if job.technician and not (ready and job.technician in self.technicians):
                job.technician = None
            if ready and (owner := job.pinned or job.technician):
                self._own[owner].append(job)
            elif ready:
                self._anyones.append((job.rank, job))  # in order, so already a heap

    def missing(self) -> Parts:
        lacking: Pool = {}
        for job in self.jobs:
            if job.lacking:
                parts.add(lacking, job.lacking)
        return parts.as_parts(lacking)

    def order_what_is_missing(self) -> None:
        if not (missing := self.missing()):
            return
        for part, quantity in missing:
            delivery = Delivery(self.today + datetime.timedelta(ORDER_DAYS), part, quantity)
            self.orders.append(delivery)
            self._report(Ordered(self.today, delivery))
        for job in self.jobs:
            job.lacking = ()

    def wait(self, job: Work) -> Wait:
        """What keeps a job from being worked, once the parts are shared out."""
        if not job.workable:
            return Wait.HELD if job.held else Wait.AWAY if job.away else Wait.PINNED_UNFIT
        if job.hours_left and not self.technicians:
            return Wait.NO_TECHNICIAN
        if job.needs and not job.reserved:
            return Wait.PARTS_MISSING if job.lacking else Wait.PARTS_COMING
        return Wait.NONE if job.hours_left else Wait.ROLL

    def _note_blocks(self) -> None:
        staffed = bool(self.technicians)
        for job in self.jobs:
            if staffed and job.workable and not (job.lacking or job.blocked):
                continue
            wait = self.wait(job)
            block = wait if wait in BLOCKS else Wait.NONE
            if block and block != job.blocked:
                self.happened.append(Blocked(self.today, job, block))
            job.blocked = block

    # Work

    def _working_day(self, technician: Worker, roller: Roller) -> None:
        hours = technician.hours - technician.hours_used
        self._idle &= not technician.hours_used  # they have more hours tomorrow
        while hours > 0 and (job := self._next_job(technician)):
            hours -= self.work(job, technician, hours, roller)

    def _next_job(self, technician: Worker) -> Work | None:
        if own := self._own.get(technician.id):
            return own[0] if len(own) == 1 else min(own, key=lambda j: (not j.pinned, j.rank))
        while self._anyones:
            _, job = heapq.heappop(self._anyones)
            if job.open:
                self._own[technician.id].append(job)
                return job
        return None

    def work(self, job: Work, technician: Worker, hours: int, roller: Roller) -> int:
        """Put up to so many hours into a ready job, and say how many it took."""
        hours = min(hours, job.hours_left)
        job.hours_left -= hours
        job.begun, job.technician, job.last_skill = True, technician.id, technician.skill or 0
        self._idle = False
        if self.shifts is not None:
            self.shifts.append(Shift(self.today, job, technician.id, hours))
        if not job.hours_left:
            self._put_down(job)
            self._unrolled.append(job)
            if not self.make_roll(job, roller):
                self.happened.append(RollWanted(self.today, job))
        return hours

    def _put_down(self, job: Work) -> None:
        for jobs in (self._own.get(job.pinned or job.technician or 0, []), self._unrolled):
            if job in jobs:
                jobs.remove(job)

    def make_roll(self, job: Work, roller: Roller) -> bool:
        """Settle a job whose hours are done. False if it has to wait for the table."""
        if not job.open:
            return True
        if job.odds is None:
            self.finish(job)
            return True
        if (roll := roller(job)) is None:
            return False
        job.rolls += 1
        target = job.odds + job.last_skill
        ruined = job.reserved if roll.value - target >= RUINOUS_MISS else ()
        rolled = Rolled(self.today, job, job.technician, roll, job.last_skill, target, ruined)
        self.happened.append(rolled)
        if rolled.failed:
            self._fail(job, ruined)
        else:
            self.finish(job)
        return True

    def _fail(self, job: Work, ruined: Parts) -> None:
        self._put_down(job)
        job.technician, job.hours_left = None, job.hours_again
        self._unsettled |= not self.technicians  # with nobody to do the hours, it is now blocked
        if ruined:
            parts.take(self.stock, ruined)
            job.reserved, job.ruined_on, self._unsettled = (), self.today, True
        elif job.pinned:
            self._own[job.pinned].append(job)
        else:
            heapq.heappush(self._anyones, (job.rank, job))

    def finish(self, job: Work) -> None:
        parts.take(self.stock, job.reserved)
        self.happened.append(Finished(self.today, job, job.reserved))
        self._close(job)
        job.hours_left = 0
        if job.kind == JobKind.STRIP:
            parts.add(self.stock, (_stripped(job),))
            self._unsettled = True
        elif job.kind == JobKind.REPAIR:
            for rig in self._rigs.pop((job.vehicle, job.system), ()):
                if rig.open:
                    self._unsettled |= bool(rig.needs)
                    self._close(rig)
                    self.happened.append(Dropped(self.today, rig))

    def _close(self, job: Work) -> None:
        self._put_down(job)
        job.open, job.reserved, job.lacking = False, (), ()


def _stripped(job: Work) -> tuple[PartKey, int]:
    return (Part.REPLACEMENT, job.system), 1
