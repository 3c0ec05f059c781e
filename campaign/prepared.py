"""Queries that are compiled once.

Building a queryset and its SQL takes ten times as long as running it, and a page has a dozen.
This leans on the SQL compiler of Django 5.2; its tests compare it with the ORM on each database.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, wraps
from itertools import count
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet
from django.db.models.query import (  # type: ignore[attr-defined]
    FlatValuesListIterable,
    ModelIterable,
    ValuesListIterable,
    get_related_populators,
)

from campaign.models import Member

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

STAND_IN = 2_000_000_000  # numbers from here up stand for the arguments while a query is compiled
MOST_IDS = 256  # past this, compiling is a small part of the work


class _Viewer(NamedTuple):
    role: str


# What a positional argument is, as far as its query's SQL depends on it. A number is the length
# of a collection of ids.
Shape = type[int] | type[str] | _Viewer | int


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Turn a function that builds a queryset into one that returns its rows.

    Positional arguments are ids, collections of ids, text to match exactly, or a member (for
    `visible_to`), and may only be filtered on. Keyword arguments can shape the query: each new
    value compiles it again. Nothing else may vary, so `build` must not read the time.
    """
    compiled = lru_cache(maxsize=256)(lambda shapes, options: _Query(build, shapes, dict(options)))

    @wraps(build)
    def rows(*arguments: Arguments.args, **options: Arguments.kwargs) -> list[Row]:
        parts = [_take_apart(argument) for argument in arguments]
        shapes = tuple(shape for shape, _ in parts)
        values = [value for _, own in parts for value in own]
        unusual = len(values) > MOST_IDS or any(type(v) is int and v >= STAND_IN for v in values)
        if unusual or 0 in shapes:
            return list(build(*arguments, **options))
        return compiled(shapes, tuple(options.items())).run(values)

    return rows


def _take_apart(argument: Any) -> tuple[Shape, list[Any]]:
    if isinstance(argument, Member):
        return _Viewer(argument.role), [argument.campaign_id, argument.side_id]
    if isinstance(argument, int | str):
        return int if isinstance(argument, int) else str, [argument]
    ids = list(argument)
    # Padded with repeats to a power of two, so that few lengths need compiling.
    length = 1 << (len(ids) - 1).bit_length() if ids else 0
    return length, ids + ids[-1:] * (length - len(ids))


def _stand_in(shape: Shape, numbers: Iterator[int]) -> Any:
    if isinstance(shape, _Viewer):
        return Member(campaign_id=next(numbers), side_id=next(numbers), role=shape.role)
    if isinstance(shape, int):
        return [next(numbers) for _ in range(shape)]
    return shape(next(numbers))


class _Query:
    def __init__(self, build: Any, shapes: Sequence[Shape], options: dict[str, Any]) -> None:
        numbers = count(STAND_IN)
        queryset = build(*(_stand_in(shape, numbers) for shape in shapes), **options)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS, elide_empty=False)
        self.sql, self.params = compiler.as_sql()
        self.converters = compiler.get_converters([column for column, _, _ in compiler.select])
        stand_ins = {str(number): number - STAND_IN for number in range(STAND_IN, next(numbers))}
        given = (stand_ins.get(str(param)) for param in self.params)
        self.slots = [(place, value) for place, value in enumerate(given) if value is not None]
        self.make = _maker(queryset, compiler)

    def run(self, values: list[Any]) -> list[Any]:
        connection, params = connections[DEFAULT_DB_ALIAS], list(self.params)
        for place, value in self.slots:
            params[place] = values[value]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = [list(row) for row in cursor.fetchall()]
        for place, (converters, column) in self.converters.items():
            for convert in converters:
                for row in rows:
                    row[place] = convert(row[place], column, connection)
        return [self.make(row) for row in rows]


def _maker(queryset: Any, compiler: Any) -> Callable[[list[Any]], Any]:
    """Makes a row into what the queryset would give: a model, one value, or a tuple."""
    if queryset._iterable_class is FlatValuesListIterable:
        return lambda row: row[0]
    if queryset._iterable_class is ValuesListIterable:
        return tuple
    extras = queryset.query.annotations or queryset._prefetch_related_lookups
    assert queryset._iterable_class is ModelIterable and not extras, "This cannot be prepared."
    names = [
        compiler.select[place][0].target.attname for place in compiler.klass_info["select_fields"]
    ]
    joined = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def instance(row: list[Any]) -> Any:
        made = queryset.model.from_db(DEFAULT_DB_ALIAS, names, row[: len(names)])
        for relation in joined:
            relation.populate(row, made)
        return made

    return instance
