from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest

Item = TypeVar("Item")


@dataclass(slots=True)
class Page(Generic[Item]):
    items: list[Item]
    number: int
    start: int
    more: bool


def page_of(
    request: HttpRequest, rows: "Sequence[Item] | QuerySet[Any, Item]", size: int
) -> Page[Item]:
    """The page that `?page=` asks for. Unlike Django's paginator, it never counts the rows."""
    asked = request.GET.get("page", "")
    number = int(asked) if asked.isdecimal() and 0 < len(asked.lstrip("0")) < 7 else 1
    start = (number - 1) * size
    items = list(rows[start : start + size + 1])
    return Page(items[:size], number, start, more=len(items) > size)
