"""The repair rules with no shortcuts: every step, every day. The scheduler must agree with it."""

import datetime
from collections import Counter

from repairs.rules.model import Delivery


def cover(needs, pool):
    """What the pool gives towards the needs, and what is then lacking."""
    found = Counter(dict(needs)) & Counter(pool)
    lacking = Counter(dict(needs)) - found
    for part, system in list(lacking):
        whole = ("replacement", system)
        while part == "critical" and lacking[part, system] and pool[whole] > found[whole]:
            found[whole] += 1
            lacking[part, system] -= 1
    return found, +lacking


class Reference:
    def __init__(self, shop, roller):
        self.today, self.auto_order, self.roller = shop.today, shop.auto_order, roller
        self.all_jobs, self.workers = list(shop.jobs), list(shop.workers)
        self.stock, self.orders = Counter(shop.stock), list(shop.orders)
        self.news, self.shifts = [], []

    @property
    def jobs(self):
        return [job for job in self.all_jobs if job.open]

    @property
    def technicians(self):
        fit = [w for w in self.workers if w.skill is not None and w.back_on is None]
        return sorted(fit, key=lambda w: (-w.hours, -w.skill, w.number))

    def workable(self, job):
        pin_is_fit = job.pinned in [None, *(w.id for w in self.technicians)]
        return pin_is_fit and not job.held and not job.away

    def ready(self, job):
        return self.workable(job) and bool(job.reserved or not job.needs)

    def tell(self, *what):
        self.news.append((self.today, *what))

    def run_day(self):
        self.today += datetime.timedelta(1)
        self.arrivals()
        self.reserve()
        if self.auto_order and self.technicians:
            self.order()
        self.note_blocks()
        fit = [w.id for w in self.technicians]
        for job in self.jobs:
            if job.hours_left and not (self.ready(job) and job.technician in fit):
                job.technician = None
        for job in self.jobs:
            if job.open and not job.hours_left and self.ready(job):
                self.roll(job)
        for technician in self.technicians:
            self.work(technician)
        for worker in self.workers:
            worker.hours_used = 0

    def arrivals(self):
        for order in self.orders:
            if order.date <= self.today:
                self.stock[order.part] += order.quantity
                self.tell("arrived", order.part, order.quantity)
        self.orders = [order for order in self.orders if order.date > self.today]
        for worker in self.workers:
            if worker.back_on and worker.back_on <= self.today:
                worker.back_on = None
                self.tell("recovered", worker.id)

    def free(self):
        return self.stock - sum((Counter(dict(job.reserved)) for job in self.jobs), Counter())

    def on_order(self):
        strips = [
            job for job in self.jobs if job.kind == "strip" and job.open and self.workable(job)
        ]
        coming = Counter(("replacement", job.system) for job in strips)
        return sum((Counter({order.part: order.quantity}) for order in self.orders), coming)

    def short(self):
        return [job for job in self.jobs if self.workable(job) and not self.ready(job)]

    def reserve(self):
        for job in self.jobs:
            if not (job.begun and self.workable(job)):
                job.reserved = ()
        kept = Counter()
        for job in self.short():
            found, lacking = cover(job.needs, self.free() - kept)
            if not lacking:
                job.reserved = tuple(found.items())
                continue
            found, lacking = cover(job.needs, self.free() + self.on_order() - kept)
            if not lacking:
                kept += found

    def lacking(self):
        pool, lacking = self.free() + self.on_order(), {}
        for job in self.short():
            found, lacking[job.id] = cover(job.needs, pool)
            pool -= found
        return lacking

    def order(self):
        for part, quantity in sum(self.lacking().values(), Counter()).items():
            self.orders.append(Delivery(self.today + datetime.timedelta(7), part, quantity))
            self.tell("ordered", part, quantity)

    def note_blocks(self):
        lacking = self.lacking()
        for job in self.jobs:
            if job.held or job.away:
                block = ""
            elif not self.workable(job):
                block = "pinned_unfit"
            elif job.hours_left and not self.technicians:
                block = "no_technician"
            else:
                block = "parts_missing" if lacking.get(job.id) else ""
            if block and block != job.blocked:
                self.tell("blocked", job.id, block)
            job.blocked = block

    def work(self, technician):
        hours = technician.hours - technician.hours_used
        while hours > 0 and (job := self.next_job(technician)):
            spent = min(hours, job.hours_left)
            hours, job.hours_left = hours - spent, job.hours_left - spent
            job.begun, job.technician, job.last_skill = True, technician.id, technician.skill
            self.shifts.append((self.today, job.id, technician.id, spent))
            if not job.hours_left and not self.roll(job):
                self.tell("roll wanted", job.id)

    def next_job(self, technician):
        ready = [job for job in self.jobs if job.hours_left and self.ready(job)]
        pinned = [job for job in ready if job.pinned == technician.id]
        begun = [job for job in ready if not job.pinned and job.technician == technician.id]
        nobodys = [job for job in ready if not job.pinned and not job.technician]
        return next(iter(pinned + begun + nobodys), None)

    def roll(self, job):
        if job.odds is not None:
            if (roll := self.roller(job)) is None:
                return False
            job.rolls += 1
            miss = roll.value - job.odds - job.last_skill
            self.tell("rolled", job.id, roll.value, miss > 0)
            if miss > 0:
                job.technician, job.hours_left = None, -(-job.hours // 2)
                if miss >= 5:
                    self.use_up(job)
                return True
        self.finish(job)
        return True

    def use_up(self, job):
        self.stock.subtract(dict(job.reserved))
        job.reserved = ()

    def finish(self, job):
        self.use_up(job)
        job.open = False
        self.tell("finished", job.id)
        if job.kind == "strip":
            self.stock["replacement", job.system] += 1
        for rig in self.jobs if job.kind == "repair" else ():
            if (rig.kind, rig.vehicle, rig.system) == ("rig", job.vehicle, job.system):
                rig.open, rig.reserved = False, ()
                self.tell("dropped", rig.id)
