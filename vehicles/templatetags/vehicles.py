import datetime

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from vehicles import diagram
from vehicles.models import Person
from vehicles.queries.cards import Card
from vehicles.queries.people import health
from vehicles.rules.design import SystemSpec

register = template.Library()


@register.simple_tag
def sprites(cards: list[Card]) -> SafeString:
    """The shapes that the cards' thumbnails are drawn from."""
    return diagram.sprites({card.design.id: card.design for card in cards}.values())


@register.simple_tag
def person_tags(person: Person, today: datetime.date) -> SafeString:
    tags = [health(person.dead, person.back_on, today)]
    tags.append(("" if person.is_aboard(today) else "Not aboard", "plain"))
    tags.append(("Hidden" if person.hidden else "", "plain"))
    return format_html_join("", ' <span class="tag {1}">{0}</span>', (t for t in tags if t[0]))


@register.filter
def figures(system: SystemSpec) -> str:
    """A Living Steel system's line of Table 9B."""
    alm = "" if system.target_size is None else f" · ALM {system.target_size}"
    return f"{system.low:02}-{system.high:02} · PF {system.pf:g} · DN {system.damage_number:+}{alm}"
