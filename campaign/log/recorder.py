"""Writes rows, and keeps what they held before."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from django.apps import apps

from campaign.log import bulk
from campaign.log.footprint import Footprint
from campaign.models import Recorded

# By model label, then primary key. None: the row was made. With an "id": it was deleted, and
# these are all its values. Otherwise: the old values of the fields that changed.
Before = dict[str, dict[int, dict[str, Any] | None]]

BATCH = 500


class Recorder:
    def __init__(self) -> None:
        self.before: Before = defaultdict(dict)
        self.footprint = Footprint()
        self._held: dict[type[Recorded], tuple[dict[int, Recorded], set[str]]] = {}

    @contextmanager
    def in_bulk(self, *models: type[Recorded]) -> Iterator[None]:
        """Write the block's updates to these models together, at its end.

        Until then the database has the old values, so keep to one instance of each row.
        """
        self._held = {model: ({}, set()) for model in models}
        try:
            yield
        finally:
            held, self._held = self._held, {}
        for model, (rows, fields) in held.items():
            bulk.update(model, list(rows.values()), fields)

    def save(self, *rows: Recorded) -> None:
        self.save_all(rows)

    def save_all(self, rows: Iterable[Recorded]) -> None:
        """Insert the new rows, and update the fields that changed on the others."""
        for model, run in _by_model(rows):
            new: list[Recorded] = []
            old: list[Recorded] = []
            for row in run:
                (new if row._state.adding else old).append(row)
            self._insert(model, new)
            self._update(model, old)

    def delete(self, *rows: Recorded) -> None:
        self.delete_all(rows)

    def delete_all(self, rows: Iterable[Recorded]) -> None:
        for model, run in _by_model(rows):
            kept, pks = self.before[model._meta.label_lower], []
            for row in run:
                pks.append(row.pk)
                self.footprint.made_or_deleted(row, row.stored)
                if (earlier := kept.pop(row.pk, {})) is not None:
                    kept[row.pk] = {**row.stored, **earlier}
            _delete(model, pks)

    def _insert(self, model: type[Recorded], rows: list[Recorded]) -> None:
        if len(rows) == 1:
            rows[0].save(force_insert=True)
        else:
            model._default_manager.bulk_create(rows, batch_size=BATCH)
        for row in rows:
            row.stored = row.values()
            self.before[model._meta.label_lower][row.pk] = None
            self.footprint.made_or_deleted(row, row.stored)

    def _update(self, model: type[Recorded], rows: list[Recorded]) -> None:
        fields: set[str] = set()
        dirty = []
        for row in rows:
            if old := row.changed():
                fields.update(old)
                dirty.append(row)
                self._remember(row, {k: v for k, v in old.items() if k not in row.unrecorded})
                row.stored = row.values()
        if held := self._held.get(model):
            held[0].update((row.pk, row) for row in dirty)
            held[1].update(fields)
        else:
            bulk.update(model, dirty, fields)

    def _remember(self, row: Recorded, old: dict[str, Any]) -> None:
        if not old:
            return
        self.footprint.changed(row, old)
        kept = self.before[row._meta.label_lower]
        if (earlier := kept.get(row.pk, {})) is not None:
            kept[row.pk] = old | earlier


def _by_model(rows: Iterable[Recorded]) -> Iterable[tuple[type[Recorded], Iterable[Recorded]]]:
    return groupby(rows, lambda row: row.__class__)


def batches(pks: list[int]) -> list[list[int]]:
    """SQLite limits the values in one query."""
    return [pks[start : start + BATCH] for start in range(0, len(pks), BATCH)]


def _delete(model: type[Recorded], pks: list[int]) -> None:
    for batch in batches(pks):
        model._default_manager.filter(pk__in=batch).delete()


def put_back(before: dict[str, dict[str, Any]]) -> None:
    """Return rows to the before-values of one entry, as they come out of its JSON."""
    models = _parents_first(before)
    for model in models:
        kept = before[model._meta.label_lower]
        changed = {int(pk): old for pk, old in kept.items() if old and "id" not in old}
        rows = list(model._default_manager.in_bulk(changed).values())
        for row in rows:
            for name, value in _parsed(model, changed[row.pk]).items():
                setattr(row, name, value)
        bulk.update(model, rows, {name for old in changed.values() for name in old})
    for model in reversed(models):
        kept = before[model._meta.label_lower]
        _delete(model, [int(pk) for pk, old in kept.items() if old is None])
    for model in models:
        deleted = [old for old in before[model._meta.label_lower].values() if old and "id" in old]
        model._default_manager.bulk_create([model(**_parsed(model, old)) for old in deleted], BATCH)


def _parents_first(labels: Iterable[str]) -> list[type[Recorded]]:
    # Foreign keys point only at earlier apps, and at earlier models of the same app.
    order = list(apps.get_models())
    return sorted((apps.get_model(label) for label in labels), key=order.index)


def _parsed(model: type[Recorded], values: dict[str, Any]) -> dict[str, Any]:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    return {name: fields[name].to_python(value) for name, value in values.items()}
