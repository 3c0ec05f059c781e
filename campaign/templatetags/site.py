"""Tags and filters that every template has."""

import datetime
import secrets

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign import words

register = template.Library()

register.filter("percent", words.percent)
register.filter("count", words.count)
register.filter("listed", words.listed)


@register.filter
def day(date: datetime.date, today: datetime.date | None = None) -> str:
    """A game date: in full, or as short as it can be said on the given day."""
    return words.short_date(date, today) if today else words.long_date(date)


@register.simple_tag
def once() -> SafeString:
    """Makes a form that is sent twice act once."""
    return format_html('<input type="hidden" name="key" value="{}">', secrets.token_urlsafe(12))
