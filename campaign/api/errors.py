"""Every refusal is `{field: [messages]}`, or `{"detail": message}` if no field is at fault."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS
from django.forms import BaseForm
from django.http import Http404
from rest_framework import exceptions, views
from rest_framework.response import Response

from campaign.errors import Conflict, Refusal

_NO_FIELD = (NON_FIELD_ERRORS, "non_field_errors", "detail")


class KeyReused(exceptions.APIException):
    status_code = 422
    default_detail = "That Idempotency-Key was used for a different request."


def faults(form: BaseForm) -> exceptions.ValidationError:
    errors = form.errors.items()
    return exceptions.ValidationError({name: [*map(str, said)] for name, said in errors})


def answer(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case Conflict():
            return Response({"detail": error.message, **error.details}, 409)
        case Refusal():
            return Response(_by_field({error.field or "detail": error.message}), 400)
        case exceptions.ValidationError():
            return Response(_by_field(error.detail), 400)
        case Http404():
            error = exceptions.NotFound()  # one wording, for the hidden and the missing alike
    return views.exception_handler(error, context)


def _by_field(errors: Any) -> dict[str, Any]:
    named = errors if isinstance(errors, Mapping) else {"detail": errors}
    said = {name: list(_messages(under)) for name, under in named.items()}
    general = " ".join(message for name in _NO_FIELD for message in said.pop(name, ()))
    return said | {"detail": general} if general else said


def _messages(errors: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    """A fault inside a field says where it is: "2.pf: A valid number is required."."""
    if isinstance(errors, Mapping):
        for name, under in errors.items():
            yield from _messages(under, path if name in _NO_FIELD else (*path, str(name)))
    elif isinstance(errors, list):
        for place, under in enumerate(errors):
            yield from _messages(under, path if isinstance(under, str) else (*path, str(place)))
    else:
        yield f"{'.'.join(path)}: {errors}" if path else str(errors)
