"""Request bodies: JSON objects of a sane size and depth, whose text a database can hold."""

import json
import re
from collections.abc import Mapping
from typing import IO, Any

from django.http import QueryDict
from rest_framework import parsers
from rest_framework.exceptions import (
    APIException,
    ParseError,
    UnsupportedMediaType,
    ValidationError,
)
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request

MB = 2**20
BODY = MB
DEPTH = 20

_TOO_DEEP = f"JSON can be nested at most {DEPTH} deep."
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class TooLarge(APIException):
    status_code = 413


class JSONParser(parsers.BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        if len(raw := stream.read(BODY + 1)) > BODY:
            raise TooLarge(f"That is too much to send: the limit here is {BODY // MB} MB.")
        try:
            data = json.loads(raw)
        except RecursionError:
            raise ParseError(_TOO_DEEP) from None
        except ValueError as error:
            raise ParseError(f"That is not JSON: {error}") from None
        if not isinstance(data, dict):
            raise ParseError("Send a JSON object.")
        for name, value in data.items():
            if fault := _fault(name, 1) or _fault(value, 1):
                raise ValidationError({_NOT_TEXT.sub("?", name): fault})
        return data


class AlwaysJSON(DefaultContentNegotiation):
    """Whatever `Accept` says: a caller who asks for a spreadsheet can still be told why not."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


def _fault(value: Any, depth: int) -> str:
    if isinstance(value, str):
        return "Text cannot hold a NUL or a lone surrogate." if _NOT_TEXT.search(value) else ""
    if not isinstance(value, dict | list):
        return ""
    if depth >= DEPTH:
        return _TOO_DEEP
    inside = [*value, *value.values()] if isinstance(value, dict) else value
    return next(filter(None, (_fault(item, depth + 1) for item in inside)), "")


def body(request: Request) -> Mapping[str, Any]:
    data = request.data
    if not isinstance(data, QueryDict):
        return data
    if data:
        raise UnsupportedMediaType(request.content_type, "Send this as application/json.")
    return {}  # some clients send an empty form for no body at all
