"""Tags and filters that every template has."""

import datetime
import secrets
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape

from django import template
from django.template.context import RequestContext
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from campaign import words
from campaign.log.reading import Line

register = template.Library()

register.filter("percent", words.percent)
register.filter("count", words.count)
register.filter("listed", words.listed)

# Each tab, by the first step of the addresses that belong to it.
TABS = {
    "": "Today",
    "vehicles": "Vehicles",
    "people": "People",
    "battles": "Battles",
    "workshop": "Workshop",
    "log": "Log",
}


@register.filter
def day(date: datetime.date, today: datetime.date | None = None) -> str:
    """A game date: in full, or as short as it can be said on the given day."""
    return words.short_date(date, today) if today else words.long_date(date)


@register.simple_tag
def once() -> SafeString:
    """Makes a form that is sent twice act once."""
    return format_html('<input type="hidden" name="key" value="{}">', secrets.token_urlsafe(12))


@register.simple_tag(takes_context=True)
def follow(context: RequestContext, stamp: str) -> SafeString:
    """Attributes for #page, which keep it up to date until `stamp` is stale, and then redraw it."""
    return format_html(
        ' hx-get="{}" data-stamp="{}" hx-select="#page" hx-ext="morph"'
        ' hx-swap="morph" hx-trigger="poll queue:none, refresh"',
        context.request.get_full_path(),
        stamp,
    )


@register.simple_tag(takes_context=True)
def tabs(context: RequestContext) -> SafeString:
    base = context["base"]
    here = context.request.path.removeprefix(base).partition("/")[0]
    links = (
        (base, step and f"{step}/", " aria-current=page" if step == here else "", label)
        for step, label in TABS.items()
    )
    return format_html_join("", '<a href="{}{}"{}>{}</a>', links)


_static = cache(static)


@register.simple_tag
def asset(path: str) -> str:
    return _static(path)


@register.simple_tag
def assets() -> SafeString:
    return _assets()


@cache
def _assets() -> SafeString:
    return render_to_string("parts/assets.html")


@register.filter
def told(lines: Sequence[Line]) -> SafeString:
    """Events with their working. They carry their dates if they span more than one day."""
    dated = len({line.date for line in lines}) > 1
    items = [
        f'<li class="{line.tone or "plain"}">'
        + (
            f"<time>{words.short_date(line.date)}</time> "
            if dated and line.kind != "advanced"
            else ""
        )
        + escape(line.words)
        + "".join(f"<small>{escape(step)}</small>" for step in line.working)
        + "</li>"
        for line in lines
    ]
    return mark_safe(f'<ul class="lines">{"".join(items)}</ul>')


@register.filter
def options(choices: Iterable[tuple[object, object]], chosen: object = None) -> SafeString:
    """The inside of a <select>."""
    chosen = str(chosen)
    return mark_safe(
        "".join(
            f'<option value="{escape(str(value))}"{" selected" * (str(value) == chosen)}>'
            f"{escape(str(label))}</option>"
            for value, label in choices
        )
    )
