"""Static files, served from the apps' own folders: there is no collectstatic step.

A file's address carries a fingerprint of its content, so browsers keep it for good and still get
the new one after an upgrade. Asked for without it, the file is checked again on each use.
"""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from whitenoise.middleware import WhiteNoiseMiddleware

COMPRESSIBLE = (".css", ".js", ".json", ".map", ".svg")


@cache
def fingerprint(name: str) -> str | None:
    path = finders.find(name)
    if not path or not Path(path).is_file():
        return None
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:12]


class Storage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        mark = fingerprint(name) if name and not settings.DEBUG else None
        return super().url(name) + (f"?v={mark}" if mark else "")


class Middleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def serve(self, static_file: Any, request: HttpRequest) -> HttpResponseBase:
        # Compression weakens an ETag, and WhiteNoise knows only the strong form.
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")
        response: HttpResponseBase = super().serve(static_file, request)
        name = request.path_info.removeprefix(self.static_prefix)
        if "v" in request.GET and request.GET["v"] == fingerprint(name):
            response["Cache-Control"] = f"max-age={self.FOREVER}, public, immutable"
        if response.status_code == 200 and name.endswith(COMPRESSIBLE):
            return GZipMiddleware(self.get_response).process_response(request, response)
        return response
