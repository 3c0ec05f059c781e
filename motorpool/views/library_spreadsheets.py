"""Import and export of the library's designs."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from motorpool.library import library_page
from repairs import spreadsheets
from repairs.spreadsheets import Report, Upload
from repairs.views.spreadsheets import exported, import_steps


@require_http_methods(["GET", "POST"])
@library_page()
def page(request: HttpRequest) -> HttpResponse:
    def draw(template: str, context: dict[str, Any]) -> HttpResponse:
        return render(request, template, context | {"frame": "library/base.html"})

    def carry_out(upload: Upload, fingerprint: str) -> Report:
        return spreadsheets.carry_out(upload, None, fingerprint)

    return import_steps(request, None, draw, carry_out, "/library/")


@require_safe
@library_page()
def download(request: HttpRequest, kind: str, extension: str) -> HttpResponse:
    return exported(request, None, kind, extension)
