"""Small turns of phrase that every app needs."""

import datetime
from collections.abc import Iterable


def count(number: float, noun: str, plural: str = "") -> str:
    return f"{number:,g} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[str]) -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def signed(number: int) -> str:
    return f"{'−' if number < 0 else '+'} {abs(number)}"


def typed_mark(typed: bool) -> str:
    return ", typed" if typed else ""


def short_date(date: datetime.date, today: datetime.date | None = None) -> str:
    """ "14 March", with the year when it is not today's."""
    year = f" {date.year}" if today and today.year != date.year else ""
    return f"{date.day} {date:%B}{year}"


def long_date(date: datetime.date) -> str:
    return f"{date.day} {date:%B} {date.year}"


def percent(chance: float) -> str:
    """Rounded, but never to a certainty that it is not."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"
