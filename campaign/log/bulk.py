"""Inserts and updates by plain SQL. The ORM's bulk forms spend five times as long on each row."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

import msgspec
from django.db import connection
from django.db.models import DateField, DateTimeField, JSONField, Model

_JSON = msgspec.json.Encoder(enc_hook=str)


def for_database(
    model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> list[list[Any]]:
    """Rows of values, with their dates and JSON as the database takes them."""
    ready = [list(row) for row in rows]
    for place, column in enumerate(columns):
        if adapt := _adapter(model, column):
            for row in ready:
                if row[place] is not None:
                    row[place] = adapt(row[place])
    return ready


def insert(model: type[Model], columns: Sequence[str], ready: list[list[Any]]) -> None:
    names, marks = ", ".join(map(_quoted, columns)), ", ".join(["%s"] * len(columns))
    _run(f"INSERT INTO {_quoted(model._meta.db_table)} ({names}) VALUES ({marks})", ready)


def add(rows: Sequence[Model]) -> None:
    """Insert rows of one model, which do not learn their ids."""
    model = type(rows[0])
    columns = [field.attname for field in model._meta.concrete_fields if not field.primary_key]
    insert(model, columns, for_database(model, columns, _values(rows, columns)))


def update(model: type[Model], rows: Sequence[Model], changed: Iterable[str]) -> None:
    if rows:
        columns = [*sorted(changed), "id"]
        settings = ", ".join(f"{_quoted(column)} = %s" for column in columns[:-1])
        sql = f"UPDATE {_quoted(model._meta.db_table)} SET {settings} WHERE id = %s"
        _run(sql, for_database(model, columns, _values(rows, columns)))


def _values(rows: Sequence[Model], columns: Sequence[str]) -> Iterable[Sequence[Any]]:
    return map(attrgetter(*columns), rows)


def _quoted(name: str) -> str:
    return f'"{name}"'


def _run(sql: str, rows: list[list[Any]]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(sql, rows)


@cache
def _adapter(model: type[Model], column: str) -> Callable[[Any], Any] | None:
    match model._meta.get_field(column):
        case JSONField():
            return lambda value: _JSON.encode(value).decode()
        case DateTimeField():
            return connection.ops.adapt_datetimefield_value
        case DateField():
            return connection.ops.adapt_datefield_value
    return None
