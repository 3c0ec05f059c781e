from typing import Any
from urllib.parse import urlsplit

import segno
from django import template
from django.utils.safestring import mark_safe

register = template.Library()

THIS_MACHINE = {"127.0.0.1", "::1", "localhost"}


@register.inclusion_tag("parts/hand_over.html")
def hand_over(link: str) -> dict[str, Any]:
    """A link to copy, and its QR code: black on white in either theme, for the camera's sake."""
    code = segno.make_qr(link).svg_inline(omitsize=True, light="#fff", svgclass=None)
    return {"link": link, "code": mark_safe(code), "local": urlsplit(link).hostname in THIS_MACHINE}
