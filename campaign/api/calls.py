"""A call is a method, a route and a function. `paths` turns calls into views and OpenAPI."""

import inspect
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from django.http.response import HttpResponseBase
from django.urls import URLPattern, path
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.api import shapes
from campaign.models import User
from campaign.rights import Right
from campaign.views.access import membership

C = "campaigns/<int:campaign_id>/"

Handler = Callable[..., Any]

KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Any text. A repeat of the request with the same key acts once.",
)


@dataclass(frozen=True)
class Call:
    """Its handler gets the request, the member (outside a campaign, the user), and the ids."""

    method: str
    route: str
    handler: Handler
    answers: Any  # a TypedDict, a serializer, or OpenAPI's answers by (status, media type)
    status: int = 200
    takes: Any = None  # a serializer, or what is taken by media type
    query: Sequence[Any] = ()
    right: Right = Right.VIEW
    name: str = ""
    about: str = ""
    examples: Mapping[str, Any] = field(default_factory=dict)  # bodies, by title
    view: Mapping[str, Any] = field(default_factory=dict)  # options for its APIView


def call(method: str, route: str, answers: Any, **options: Any) -> Callable[[Handler], Call]:
    return lambda handler: Call(method, route, handler, answers, **options)


def paths(calls: Iterable[Call]) -> list[URLPattern]:
    """Of two calls with the same method and route, the later stands."""
    routes: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for one in calls:
        routes[one.route] |= {one.method.lower(): _described(one), **one.view}
    return [
        path(route, cast(type[APIView], type("Call", (APIView,), methods)).as_view())
        for route, methods in routes.items()
    ]


def _described(one: Call) -> Handler:
    def method(view: APIView, request: Request, **ids: Any) -> HttpResponseBase:
        caller: Any = cast(User, request.user)
        if "campaign_id" in ids:
            caller = membership(caller, ids.pop("campaign_id"))
            caller.require(one.right)
        answer = one.handler(request, caller, **ids)
        if not isinstance(answer, HttpResponseBase):
            answer = Response(answer, one.status)
        answer["Cache-Control"] = "no-store"
        return cast(HttpResponseBase, answer)

    writes = one.method != "GET"
    about = one.about or inspect.getdoc(one.handler) or ""
    summary, _, more = re.sub(r"\. ", ".\n", about, count=1).partition("\n")
    answers = one.answers if isinstance(one.answers, Mapping) else {one.status: one.answers}
    takes = one.takes if isinstance(one.takes, Mapping | None) else {"application/json": one.takes}
    return extend_schema(
        operation_id=one.name or one.handler.__name__,
        summary=summary.replace("`", ""),
        examples=[OpenApiExample(k, v, request_only=True) for k, v in one.examples.items()],
        description=more.strip(),
        tags=[one.route.removeprefix(C).partition("/")[0] or "campaigns"],
        parameters=[*one.query, *[KEY] * writes],
        request=takes,
        responses={key: shapes.schema(shape) for key, shape in answers.items()}
        | shapes.refusals(writes=writes),
    )(method)
