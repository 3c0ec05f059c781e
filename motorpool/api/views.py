import json
from functools import cache

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from rest_framework.utils.encoders import JSONEncoder


@cache
def _schema() -> str:
    generator = SchemaGenerator()  # type: ignore[no-untyped-call]
    return json.dumps(generator.get_schema(public=True), cls=JSONEncoder)  # type: ignore[no-untyped-call]


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    """Open to all, so it is built once."""
    return HttpResponse(_schema(), "application/json")


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "motorpool/api.html")


@csrf_exempt
def no_such_call(request: HttpRequest) -> HttpResponse:
    message = "There is no such call. Each ends in a slash, and /api/v1/docs/ lists them."
    return JsonResponse({"detail": message}, status=404)
