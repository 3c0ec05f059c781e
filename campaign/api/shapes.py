"""Answers are TypedDicts: mypy checks them, OpenAPI describes them, and they cost no time."""

import datetime
from copy import copy
from functools import cache
from typing import Any, TypedDict, is_typeddict

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers


class Event(TypedDict):
    id: int
    date: datetime.date
    kind: str
    words: str
    working: list[str]


class Done(TypedDict):
    """The log entry that the call made, or null if nothing changed; and the game date after it."""

    entry: int | None
    date: datetime.date
    events: list[Event]
    more_events: bool


class Refused(TypedDict, total=False):
    """Each field at fault has a list of messages. Any other cause is in `detail`."""

    detail: str


class _Shaped(serializers.Serializer[Any]):
    shape: Any


class _ShapedSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = _Shaped
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Any) -> Any:
        return resolve_type_hint(self.target.shape)  # type: ignore[no-untyped-call]


@cache
def _component(shape: Any) -> type[_Shaped]:
    return type(shape.__name__.removesuffix("Shape"), (_Shaped,), {"shape": shape})


def schema(shape: Any) -> Any:
    return _component(shape) if is_typeddict(shape) else shape


@cache
def page_of(shape: Any) -> type[serializers.Serializer[Any]]:
    item = _component(shape)() if is_typeddict(shape) else copy(shape)
    name = getattr(item, "component_name", type(item).__name__)
    fields = {
        "next": serializers.CharField(allow_null=True),
        "results": serializers.ListField(child=item),
    }
    return type(f"{name}Page", (serializers.Serializer,), fields)


_REFUSALS = {
    400: "Bad input. Nothing was recorded.",
    401: "No token or session, or a wrong one.",
    403: "The caller may not do this.",
    404: "It is missing, or hidden from the caller.",
    429: "Too many calls. See Retry-After.",
}
_OF_WRITES = {
    409: "The campaign has moved on.",
    413: "The body is too large.",
    415: "The body is of the wrong media type.",
    422: "The Idempotency-Key was used for a different request.",
}


def refusals(*, writes: bool) -> dict[Any, Any]:
    reasons = _REFUSALS | _OF_WRITES if writes else _REFUSALS
    return {status: OpenApiResponse(schema(Refused), why) for status, why in reasons.items()}
