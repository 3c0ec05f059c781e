"""Form fields with the site's limits built in."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django.http import QueryDict

from campaign import limits
from campaign.models import Member


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=limits.NAME, **options)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class NotesField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.Textarea({"rows": 3})
        super().__init__(max_length=limits.NOTES, required=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        # Browsers send CRLF, which would make an untouched note look edited.
        return "\n".join((super().to_python(value) or "").splitlines())

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.to_python(initial) != self.to_python(data)


class ReasonField(forms.CharField):
    """The GM's note on a ruling. It goes in the log, for all who may see the event."""

    def __init__(self, help_text: str = "A crash, a breakdown, a ruling. Players see it.") -> None:
        super().__init__(max_length=300, required=False, help_text=help_text)


class Switch(forms.BooleanField):
    def __init__(self, label: str | None = None, **options: Any) -> None:
        super().__init__(label=label, required=False, **options)


class Number(forms.IntegerField):
    def __init__(self, low: int, high: int, **options: Any) -> None:
        super().__init__(min_value=low, max_value=high, **options)
        self.error_messages["min_value"] = self.error_messages["max_value"] = (
            f"Enter a number from {low:,} to {high:,}."
        )


class GameDate(forms.DateField):
    """ISO only: 01/02/2349 could be either of two days."""

    default_validators = [MinValueValidator(limits.FIRST_DATE), MaxValueValidator(limits.LAST_DATE)]

    def __init__(self, **options: Any) -> None:
        options.setdefault("widget", forms.DateInput({"type": "date"}, "%Y-%m-%d"))
        messages = {"invalid": "Enter a date as year-month-day, like 2349-03-14."}
        super().__init__(input_formats=["%Y-%m-%d"], error_messages=messages, **options)


class Listable(Protocol):
    _meta: Any

    def listed_for(self, member: Member) -> QuerySet[Any]: ...


class _Rows:
    """A choice among the rows that the member may see. The hidden reads as the missing does."""

    model: Listable
    where: Mapping[str, Any]
    queryset: QuerySet[Any] | None

    def bind(self, member: Member) -> None:
        self.queryset = self.model.listed_for(member).filter(**self.where)


class RowField(_Rows, forms.ModelChoiceField[Any]):
    def __init__(
        self, model: Listable, where: Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        self.model, self.where = model, where or {}
        options.setdefault("empty_label", None)
        missing = f"This campaign has no such {model._meta.verbose_name} to choose."
        super().__init__(None, error_messages={"invalid_choice": missing}, **options)


class RowsField(_Rows, forms.ModelMultipleChoiceField[Any]):
    widget = forms.CheckboxSelectMultiple

    def __init__(
        self, model: Listable, where: Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        self.model, self.where = model, where or {}
        super().__init__(None, required=False, **options)

    def clean(self, value: Any) -> QuerySet[Any]:
        try:
            return super().clean(value)
        except OverflowError:  # SQLite's answer to an id that no row could have
            raise forms.ValidationError("One of those is not on offer.") from None


class Gathered(forms.Field):
    """A list or mapping: sent whole by the API, and gathered from several inputs on the site."""

    def __init__(self, gather: Callable[[QueryDict], Any], **options: Any) -> None:
        super().__init__(required=False, widget=_Gatherer(gather), **options)

    def prepare_value(self, value: Any) -> Any:
        return None if isinstance(value, str) else value  # an address cannot fill one in


class _Gatherer(forms.Widget):
    def __init__(self, gather: Callable[[QueryDict], Any]) -> None:
        super().__init__()
        self.gather = gather

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        return self.gather(data) if isinstance(data, QueryDict) else data.get(name)
