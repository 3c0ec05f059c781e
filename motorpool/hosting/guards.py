"""Requests that are refused before anything reads them."""

from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse

MB = 2**20
BODY = 20 * MB  # so that a spreadsheet over its own limit of 10 still gets its form's answer
ARCHIVE = 100 * MB
FORM_AROUND_ARCHIVE = MB

View = Callable[[HttpRequest], HttpResponseBase]


def known_host(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            request.get_host()
        except DisallowedHost:
            message = "Motorpool does not answer to this name. Its owner can set MOTORPOOL_URL."
            return refusal(request, message, 400)
        return get_response(request)

    return middleware


def body_limit(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        restoring = request.path.endswith("/restore/")
        limit, slack = (ARCHIVE, FORM_AROUND_ARCHIVE) if restoring else (BODY, 0)
        if body_size(request) > limit + slack:
            message = f"That is too much to send: the limit here is {limit // MB} MB."
            return refusal(request, message, 413)
        return get_response(request)

    return middleware


def body_size(request: HttpRequest) -> int:
    """As Django takes it: it reads no more of the body than this."""
    try:
        return int(request.META.get("CONTENT_LENGTH", ""))
    except ValueError:
        return 0


def refusal(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    return HttpResponse(message, "text/plain; charset=utf-8", status)
