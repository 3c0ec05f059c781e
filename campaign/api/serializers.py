"""A form's fields as JSON types. Serializers check types and describe; forms hold the rules."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from rest_framework import serializers

from campaign.forms.fields import Gathered, RowField, RowsField
from campaign.limits import LARGEST_ID

Field = serializers.Field[Any, Any, Any, Any]
Fields = Mapping[str, Field]
# By name, the types of those form fields that hold a list or a mapping.
Wholes = Mapping[str, Callable[..., Field]]

LONGEST_LIST = 1_000


class Strict(serializers.Serializer[Any]):
    """Refuses the fields that it does not know, so that a misspelling is never ignored."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            refuse_unknown(data, self.fields)
        return super().to_internal_value(data)


class Real(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        if isinstance(data, bool):
            self.fail("invalid")
        return super().to_internal_value(data)


class Id(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=LARGEST_ID, **options)


def valid(serializer: type[Strict], sent: Any) -> dict[str, Any]:
    typed = serializer(data=sent)
    typed.is_valid(raise_exception=True)
    return dict(typed.validated_data)


def refuse_unknown(sent: Mapping[str, Any], known: Any) -> None:
    if unknown := [name for name in sent if name not in known]:
        takes = f"The fields are: {', '.join(known)}." if known else "This call takes none."
        raise serializers.ValidationError(
            {name[:100]: f"There is no such field. {takes}" for name in unknown[:20]}
        )


def checked(sent: Mapping[str, Any], fields: Fields) -> dict[str, Any]:
    """What was sent, if each value is of its field's type. What is missing is the form's affair."""
    refuse_unknown(sent, fields)
    values, errors = {}, {}
    for name, value in sent.items():
        try:
            values[name] = fields[name].run_validation(value)
        except serializers.ValidationError as error:
            errors[name] = error.detail
    if errors:
        raise serializers.ValidationError(errors)
    return values


def serializer_for(
    name: str, fields: Mapping[str, forms.Field], wholes: Wholes | None = None
) -> Strict:
    typed = {key: _typed(field, (wholes or {}).get(key)) for key, field in fields.items()}
    serializer: Strict = type(name, (Strict,), {"get_fields": lambda self: typed})()
    return serializer


def _typed(field: forms.Field, whole: Callable[..., Field] | None) -> Field:
    required = field.required and field.initial is None
    said = ". ".join(filter(None, [str(field.label or ""), str(field.help_text)]))
    if isinstance(field, Gathered | forms.JSONField):
        typed = whole or serializers.JSONField
        return typed(required=required, allow_null=not required, help_text=said)
    kind, options = _kind(field)
    if field.initial is not None:
        said = f"{said.rstrip('.')}. Default: {str(field.initial).lower()}.".lstrip(". ")
    nullable = not (field.required or isinstance(field, forms.BooleanField))
    return kind(required=required, allow_null=nullable, help_text=said or None, **options)


def _kind(field: forms.Field) -> tuple[type[Field], dict[str, Any]]:
    blank = {"allow_blank": not field.required}
    match field:
        case RowsField():
            return serializers.ListField, {"child": Id(), "max_length": LONGEST_LIST}
        case RowField():
            return Id, {}
        case forms.TypedMultipleChoiceField() if field.coerce is int:
            return serializers.ListField, {"child": Id(), "max_length": LONGEST_LIST}
        case forms.MultipleChoiceField():
            texts = serializers.CharField()
            return serializers.ListField, {"child": texts, "max_length": LONGEST_LIST}
        case forms.ChoiceField() if keys := choice_keys(field):
            return serializers.ChoiceField, {"choices": keys, **blank}
        case forms.BooleanField():
            return serializers.BooleanField, {}
        case forms.IntegerField():
            kind = Real if isinstance(field, forms.FloatField) else serializers.IntegerField
            return kind, {"min_value": field.min_value, "max_value": field.max_value}
        case forms.DateField():
            return serializers.DateField, {"input_formats": ["%Y-%m-%d"]}
    return serializers.CharField, {"max_length": getattr(field, "max_length", None), **blank}


def choice_keys(field: forms.ChoiceField) -> list[str]:
    return [str(key) for key, _ in field.choices if key != ""]  # type: ignore[union-attr,misc]
