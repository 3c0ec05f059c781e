from collections.abc import Collection, Iterable, Mapping
from typing import Any, ClassVar, Self

from django.db import models

Values = Mapping[str, Any]


class Recorded(models.Model):
    """A row that is written through a `Change`, which keeps what it held before.

    It remembers the values it was loaded with, so give a JSON field a new value rather than
    changing the old one in place.
    """

    # For undo, a change to one of these conflicts only with a change to the same field.
    loose: ClassVar[frozenset[str]] = frozenset({"name", "notes", "gm_notes", "hidden"})
    # Undo leaves these as they are.
    unrecorded: ClassVar[frozenset[str]] = frozenset()
    # The columns of `Event` that can point at a row of this model.
    subject_columns: ClassVar[tuple[str, ...]] = ()

    stored: Values

    class Meta:
        abstract = True

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        row = super().from_db(db, field_names, values)
        row.stored = dict(zip(field_names, values, strict=True))
        return row

    def refresh_from_db(
        self, using: Any = None, fields: Any = None, from_queryset: Any = None
    ) -> None:
        super().refresh_from_db(using, fields, from_queryset)
        fresh = {k: v for k, v in self.values().items() if fields is None or k in fields}
        self.stored = {**getattr(self, "stored", {}), **fresh}

    def values(self) -> dict[str, Any]:
        held = self.__dict__
        return {f.attname: held[f.attname] for f in self._meta.concrete_fields if f.attname in held}

    def changed(self) -> dict[str, Any]:
        """The stored value of each field that now differs from it."""
        held = self.__dict__
        return {name: value for name, value in self.stored.items() if held[name] != value}

    @classmethod
    def key(cls, pk: int) -> str:
        return f"{cls._meta.model_name}:{pk}"

    def counts_as(self, values: Values) -> Iterable[str]:
        """The subjects that a change to this row is a change to, when it holds these values."""
        return [self.key(self.pk)]
