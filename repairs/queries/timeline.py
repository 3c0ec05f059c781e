"""The coming days as a chart: a row for each vehicle, a bar for each stretch of work."""

import datetime
from collections import defaultdict
from dataclasses import dataclass
from html import escape

from django.utils.safestring import SafeString, mark_safe

from campaign.words import short_date
from repairs.queries.plan import Plan
from repairs.rules.model import Delivery

FEWEST_DAYS, MOST_DAYS = 20, 42
MOST_VEHICLES = 25
WIDTH, LABELS, HEAD, LANE, NARROWEST_DAY = 1160, 130, 62, 26, 24
CRATE = "h7v13h-14v-13h7v4m-7 0h14"
LETTER = 6.4  # roughly, to tell how much of a name fits


@dataclass(slots=True)
class Bar:
    job: int
    technician: int
    first: int  # days from today
    last: int


class Timeline:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        last = max(((shift.date - plan.today).days for shift in plan.shifts), default=0)
        self.days = min(max(last + 1, FEWEST_DAYS), MOST_DAYS)
        self.step = max((WIDTH - LABELS) // self.days, NARROWEST_DAY)
        self.width = LABELS + self.days * self.step

    def svg(self) -> SafeString:
        rows, y = [], HEAD
        for lanes in list(self._lanes().values())[:MOST_VEHICLES]:
            name = self.plan.rows[lanes[0][0].job].vehicle_name
            rows.append(f'<path class="rule" d="M0 {y}H{self.width}"/>')
            rows.append(_text("who", 0, y + 20, _fit(name, LABELS - 12)))
            for lane in lanes:
                rows += [self._bar(bar, y + 4) for bar in lane]
                y += LANE
            y += 4
        if not rows:
            return mark_safe("")
        return mark_safe(
            f'<svg class="timeline" viewBox="0 0 {self.width} {y}" role="img" '
            f'aria-label="The work of the next {self.days} days; the list of jobs says the same.">'
            f"{''.join([*self._calendar(y), *self._deliveries(), *rows])}</svg>"
        )

    def _lanes(self) -> dict[int, list[list[Bar]]]:
        """By vehicle, as many lanes as it has jobs going on at once."""
        lanes: defaultdict[int, list[list[Bar]]] = defaultdict(list)
        running: dict[int, Bar] = {}
        for date, job, technician, _ in self.plan.shifts:
            if (day := (date - self.plan.today).days) > self.days:
                break
            bar = running.get(job.id)
            if bar and bar.technician == technician and bar.last == day - 1:
                bar.last = day
                continue
            bar = running[job.id] = Bar(job.id, technician, day, day)
            # A bar that was worked yesterday may yet be carried on today.
            free = [lane for lane in lanes[job.vehicle] if self._ended(lane[-1], day)]
            if free:
                free[0].append(bar)
            else:
                lanes[job.vehicle].append([bar])
        return lanes

    def _ended(self, bar: Bar, day: int) -> bool:
        return bar.last < day - 1 or (bar.last < day and self._finishes(bar))

    def _finishes(self, bar: Bar) -> bool:
        return self.plan.outlook.finishes.get(bar.job) == self._date(bar.last)

    def _date(self, day: int) -> datetime.date:
        return self.plan.today + datetime.timedelta(day)

    def _x(self, day: int) -> int:
        return LABELS + (day - 1) * self.step

    def _calendar(self, height: int) -> list[str]:
        parts = []
        for day in range(1, self.days + 1):
            date, x = self._date(day), self._x(day)
            if day % 2:
                parts.append(f'<path class="band" d="M{x} 16h{self.step}V{height}H{x}"/>')
            if date.day == 1 or (day == 1 and self._date(4).month == date.month):
                parts.append(_text("month", x + 2, 12, f"{date:%B}"))
            parts.append(_text("day", x + self.step // 2, 32, str(date.day)))
        return parts

    def _deliveries(self) -> list[str]:
        systems = {None, *(row.system_id for row in self.plan.rows.values())}
        arrivals = [news for news in self.plan.future.happened if isinstance(news, Delivery)]
        days = {(d.date - self.plan.today).days for d in arrivals if d.part[1] in systems}
        crates = [
            f'<path class="crate" d="M{self._x(day) + self.step // 2} 42{CRATE}">'
            f"<title>Parts arrive, {short_date(self._date(day))}</title></path>"
            for day in sorted(days)
            if day <= self.days
        ]
        return [_text("month", 0, 53, "Deliveries"), *crates] if crates else []

    def _bar(self, bar: Bar, y: int) -> str:
        row, who = self.plan.rows[bar.job], self.plan.technician(bar.technician)
        x, width = self._x(bar.first) + 1, (bar.last - bar.first + 1) * self.step - 2
        label = f"{who}: {row.system_name}"
        tick = f'<path class="tick" d="M{x + width - 16} {y + 11}l4 4 7-8"/>' * self._finishes(bar)
        words = _text("label", x + 5, y + 15, _fit(label, width - 24))
        return (
            f'<g><title>{escape(label)}</title><rect class="bar" x="{x}" y="{y}" width="{width}" '
            f'height="22" rx="3"/>{words}{tick}</g>'
        )


def _text(style: str, x: int, y: int, words: str) -> str:
    return f'<text class="{style}" x="{x}" y="{y}">{escape(words)}</text>' if words else ""


def _fit(words: str, room: float) -> str:
    letters = int(room / LETTER)
    if len(words) <= letters:
        return words
    return words[: letters - 1].rstrip(": ") + "…" if letters > 3 else ""
