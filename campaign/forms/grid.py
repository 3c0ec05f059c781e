"""A form field that is a table of inputs, for keying in a page of a book.

Every row's inputs have the same names, and an empty row is ignored. So there is nothing to
number, and `js/editor.js` adds a row by copying one.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import zip_longest
from typing import Any, NamedTuple

from django import forms
from django.utils.safestring import SafeString

Typed = Mapping[str, str]

REQUIRED = object()


def tidy(text: str) -> str:
    return " ".join(text.split())


class Column(NamedTuple):
    name: str
    label: str = ""  # none: a hidden input
    read: Callable[[str], Any] = tidy  # raises ValueError, in words for the user
    write: Callable[[Any], str] = str
    empty: Any = REQUIRED  # what an empty cell stands for
    choices: Mapping[str, str] | None = None
    hint: str = ""
    heading: Callable[[str], str] | None = None  # shown as these words, and not typed

    def typed(self, value: Any) -> str:
        return "" if value == self.empty else self.write(value)


class Fault(NamedTuple):
    message: str
    cell: str  # "field", or "field row column"


def cell_error(message: str, row: int | None, column: str) -> forms.ValidationError:
    return forms.ValidationError(message, code=None if row is None else f"{row} {column}")


def faults(form: forms.BaseForm) -> list[Fault]:
    return [
        Fault(message, f"{field} {error.code}" if " " in (error.code or "") else field)
        for field, errors in form.errors.as_data().items()
        for error in errors
        for message in error.messages
    ]


class Grid(forms.Widget):
    use_fieldset = True

    class Media:
        css = {"all": ["css/editor.css"]}
        js = ["js/editor.js"]

    def __init__(self, columns: Sequence[Column], style: str, *, grows: bool) -> None:
        super().__init__()
        self.columns, self.style, self.grows = columns, style, grows

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[Typed]:
        names = [column.name for column in self.columns]
        cells = zip_longest(*(data.getlist(f"{name}-{own}") for own in names), fillvalue="")
        rows = (dict(zip(names, row, strict=True)) for row in cells)
        return [row for row in rows if any(row[c.name].strip() for c in self.columns if c.label)]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        head = "".join(
            f'<span data-column="{c.name}">{c.label}</span>' for c in self.columns if c.label
        )
        lines = "".join(self._line(name, row) for row in [*(value or ()), *[{}] * self.grows])
        return SafeString(
            f'<div class="grid of-{self.style}" data-grid="{name}"{" data-grows" * self.grows}>'
            f'<div class="heads" aria-hidden="true">{head}</div>{lines}</div>'
        )

    def _line(self, name: str, row: Typed) -> str:
        cells = "".join(_cell(f"{name}-{c.name}", c, row.get(c.name, "")) for c in self.columns)
        drop = '<button type="button" tabindex="-1" data-drop aria-label="Remove row">×</button>'
        return f'<div class="line{"" if row else " blank"}">{cells}{drop * self.grows}</div>'


def _cell(name: str, column: Column, text: str) -> str:
    hidden = f'<input type="hidden" name="{name}" value="{escape(text)}">'
    if not column.label:
        return hidden
    if column.heading:
        return f'<b data-column="{column.name}">{escape(column.heading(text))}{hidden}</b>'
    if column.choices:
        options = "".join(
            f'<option value="{key}"{" selected" * (key == text)}>{words}</option>'
            for key, words in {"": column.hint, **column.choices}.items()
        )
        control = f'<select class="form-select" name="{name}">{options}</select>'
    else:
        control = (
            f'<input class="form-control" name="{name}" value="{escape(text)}" '
            f'placeholder="{column.hint}" autocomplete="off" spellcheck="false">'
        )
    return f'<label data-column="{column.name}"><span>{column.label}</span>{control}</label>'


class GridField(forms.Field):
    """Cleans to a list of dicts. Give it `typed(rows)` as its initial value."""

    def __init__(
        self, columns: Sequence[Column], style: str, most: int, *, grows: bool = True, **more: Any
    ) -> None:
        super().__init__(required=False, widget=Grid(columns, style, grows=grows), **more)
        self.columns, self.most = columns, most

    def typed(self, rows: Iterable[Mapping[str, Any]]) -> list[Typed]:
        return [{c.name: c.typed(row[c.name]) for c in self.columns} for row in rows]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return str(initial or []) != str(data)  # as text, which is how a hidden initial comes back

    def clean(self, value: Sequence[Typed]) -> list[dict[str, Any]]:
        if len(value) > self.most:
            raise forms.ValidationError(f"There can be at most {self.most} rows.")
        read = list(self.read(value))
        if errors := [error for _, found in read for error in found]:
            raise forms.ValidationError(errors)
        return [row for row, _ in read]

    def read(
        self, rows: Sequence[Typed]
    ) -> Iterator[tuple[dict[str, Any], list[forms.ValidationError]]]:
        """Each row's readable cells, and what is wrong with the others."""
        for place, typed in enumerate(rows[: self.most]):
            row, errors = {}, []
            called = tidy(typed.get("name", ""))[:40] or f"Row {place + 1}"
            for column in self.columns:
                try:
                    row[column.name] = _read(column, typed[column.name])
                except ValueError as error:
                    errors.append(cell_error(f"{called}: {error}", place, column.name))
            yield row, errors


def _read(column: Column, text: str) -> Any:
    if "\0" in text:
        raise ValueError(f"{column.label} has a null character in it.")
    if text.strip():
        return column.read(text)
    if column.empty is REQUIRED:
        raise ValueError(f"fill in {column.label}.")
    return column.empty
