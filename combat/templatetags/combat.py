"""Combat's part in pages that lower apps own, and in its own."""

from typing import Any

from django import template
from django.db.models import QuerySet
from django.template.context import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.models import Campaign, Entry, Member
from campaign.prepared import prepared
from campaign.words import count, listed
from combat.actions.put_right import hit_of
from combat.actions.states import crew_aboard
from combat.models import Battle, Question
from combat.rules.tables import PROJECTILES
from vehicles.queries.cards import Card
from vehicles.rules.status import Status

register = template.Library()

QUESTIONS_SHOWN = 30

_DIALOG = '<a class="btn {}" data-dialog href="{}{}" aria-label="{}: {}">{}</a>'
_AT_ONCE = '<button class="btn {}" form="act" formaction="{}{}" aria-label="{}: {}">{}</button>'


@register.simple_tag(takes_context=True)
def combat_buttons(context: Context, card: Card, size: str = "") -> SafeString:
    """The buttons that apply to a vehicle now."""
    condition, state = card.condition, card.condition.state
    here = card.status is not Status.GONE
    shaken = bool(state.shock or state.stalled or state.jammed)
    buttons = [
        (here, _DIALOG, "Hit", "hits/"),
        (here and context["campaign"].last_shot, _AT_ONCE, "Same shot", "hits/again/"),
        (shaken and crew_aboard(condition), _DIALOG, "Activate", "activate/"),
        (size and condition.aboard, _AT_ONCE, "Everyone out", "out/"),
        (card.status is not Status.WRECK and condition.got_out, _AT_ONCE, "Back in", "in/"),
    ]
    name, url = card.vehicle.name, card.vehicle.url
    drawn = (
        format_html(
            html, f"{size} btn-primary" if label == "Hit" else size, url, path, label, name, label
        )
        for applies, html, label, path in buttons
        if applies
    )
    return mark_safe("".join(drawn))


@prepared
def _questions(member: Member, *ids: int, by: tuple[str, ...]) -> QuerySet[Question]:
    found = Question.listed_for(member).filter(**dict(zip(by, ids, strict=True)))
    return found.select_related("vehicle", "person", "system")[:QUESTIONS_SHOWN]


@register.inclusion_tag("combat/questions.html", takes_context=True)
def open_questions(context: Context, **ids: int) -> dict[str, Any]:
    questions = _questions(context["member"], *ids.values(), by=tuple(ids))
    return {"questions": questions, "base": context["base"]}


@register.inclusion_tag("combat/put_right_offer.html", takes_context=True)
def put_right_offer(context: Context, entry: Entry) -> dict[str, Any]:
    return {"entry": entry if hit_of(entry) else None, "base": context["base"]}


@register.simple_tag(takes_context=True)
def unfinished_business(context: Context) -> str:
    """For a GM about to close the game session."""
    member = context["member"]
    left = [
        f"{battle} is still under way" for battle in Battle.listed_for(member).filter(ended=False)
    ]
    if questions := Question.listed_for(member).count():
        left.append(f"{count(questions, 'question is', 'questions are')} still open")
    warning = '<p class="notice warn">{}. Battle states lapse once the date moves.</p>'
    return format_html(warning, listed(left)) if left else ""


@register.filter
def last_shot(campaign: Campaign) -> str:
    """What "Same shot" fires."""
    if not (shot := campaign.last_shot):
        return ""
    if campaign.flying_lead:
        figures = [f"AP {shot['ap']:+}", shot["precision"] and f"precision +{shot['precision']}"]
    else:
        names = {row["key"]: row["name"] for row in PROJECTILES.rows(campaign.tables)}
        figures = [
            names.get(shot["projectile"]),
            shot["penetration"] or f"PEN {shot['pen']:g}",
            shot["aim"] and f"aimed at {shot['aim']}",
            (shot["rounds"] or 1) > 1 and f"{shot['rounds']} rounds",
        ]
    return ", ".join(filter(None, [shot["weapon"], *figures]))
