"""Queries that are compiled once.

Building a queryset and its SQL takes ten times as long as running it, and a page has a dozen.
This leans on the SQL compiler of Django 5.2; its tests compare it with the ORM on each database.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet
from django.db.models.query import (  # type: ignore[attr-defined]
    FlatValuesListIterable,
    ModelIterable,
    get_related_populators,
)

from campaign.models import Member

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

STAND_IN = 2_000_000_000  # ids from here up stand for the arguments while a query is compiled
MOST_IDS = 256  # past this, compiling is a small part of the work


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Turn a function that builds a queryset into one that returns its rows.

    Positional arguments are ids, collections of ids, or a member (for `visible_to`), and may
    only be filtered on. Keyword arguments can shape the query: each value compiles anew.
    """
    compiled = lru_cache(maxsize=128)(lambda shapes, options: _Query(build, shapes, dict(options)))

    @wraps(build)
    def rows(*arguments: Arguments.args, **options: Arguments.kwargs) -> list[Row]:
        shapes, ids = _flatten(arguments)
        if 0 in shapes or len(ids) > MOST_IDS or max(ids, default=0) >= STAND_IN:
            return list(build(*arguments, **options))
        return compiled(shapes, tuple(options.items())).run(ids)

    return rows


def _flatten(arguments: Sequence[Any]) -> tuple[tuple[int | str | None, ...], list[int]]:
    """A shape for each argument (None, a role or a length), and all their ids in a row."""
    shapes: list[int | str | None] = []
    ids: list[int] = []
    for argument in arguments:
        if isinstance(argument, int):
            shapes.append(None)
            ids.append(argument)
        elif isinstance(argument, Member):
            shapes.append(argument.role)
            ids += (argument.campaign_id, argument.side_id)
        else:
            own = list(argument)
            # Padded with repeats to a power of two, so that few lengths need compiling.
            length = own and 1 << (len(own) - 1).bit_length()
            shapes.append(length or 0)
            ids += own + own[-1:] * ((length or 0) - len(own))
    return tuple(shapes), ids


def _stand_in(shape: int | str | None, ids: Iterator[int]) -> Any:
    if shape is None:
        return next(ids)
    if isinstance(shape, str):
        return Member(campaign_id=next(ids), side_id=next(ids), role=shape)
    return [next(ids) for _ in range(shape)]


class _Query:
    def __init__(self, build: Any, shapes: Sequence[Any], options: dict[str, Any]) -> None:
        ids = count(STAND_IN)
        queryset = build(*(_stand_in(shape, ids) for shape in shapes), **options)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        self.converters = list(compiler.get_converters(columns).items())
        self.slots = [
            (place, value - STAND_IN)
            for place, value in enumerate(self.params)
            if isinstance(value, int) and value >= STAND_IN
        ]
        self.make = _maker(queryset, compiler)

    def run(self, ids: list[int]) -> list[Any]:
        connection, params = connections[DEFAULT_DB_ALIAS], list(self.params)
        for place, argument in self.slots:
            params[place] = ids[argument]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = [list(row) for row in cursor.fetchall()]
        for place, (converters, column) in self.converters:
            for convert in converters:
                for row in rows:
                    row[place] = convert(row[place], column, connection)
        return [self.make(row) for row in rows]


def _maker(queryset: Any, compiler: Any) -> Callable[[list[Any]], Any]:
    """Makes a row into what the queryset would give: a model, one value, or a tuple."""
    if queryset._iterable_class is FlatValuesListIterable:
        return lambda row: row[0]
    if queryset._iterable_class is not ModelIterable:
        return tuple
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
