"""Deleting a campaign, taking that back, and at last purging it."""

import datetime
from functools import cache
from graphlib import TopologicalSorter

from django.apps import apps
from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.models import Campaign, Member, User
from campaign.rights import Role
from motorpool import events
from repairs.actions.time import stop_clock

REVERSIBLE_FOR = datetime.timedelta(days=30)
BATCH = 2_000  # rows purged at each sweep


def delete_campaign(change: Change) -> None:
    change.campaign.deleted_at = timezone.now()
    change.log(events.DELETED, name=change.campaign.name)
    stop_clock(change, "The campaign was deleted.")


def reversible(user: User) -> QuerySet[Member]:
    """The user's places as owner of deleted campaigns that can still come back."""
    since = timezone.now() - REVERSIBLE_FOR
    owned = Member.objects.filter(user=user, role=Role.OWNER, active=True)
    return owned.filter(campaign__deleted_at__gt=since).select_related("campaign")


def bring_back(change: Change, owner: User) -> None:
    if not reversible(owner).filter(campaign=change.campaign).exists():
        raise Refusal("This campaign is no longer among your deleted ones.")
    change.campaign.deleted_at = None
    change.log(events.BROUGHT_BACK, name=change.campaign.name)


def expired() -> QuerySet[Campaign]:
    return Campaign.objects.filter(deleted_at__lte=timezone.now() - REVERSIBLE_FOR)


def purge(campaign_id: int) -> None:
    """One batch, so that no other game waits. The campaign is due until its last row has gone."""
    with transaction.atomic():
        if not expired().select_for_update(no_key=True).filter(pk=campaign_id):
            return
        # With no owner it cannot be brought back half purged, whatever any machine's clock says.
        Member.objects.filter(campaign=campaign_id).update(active=False)
    left = BATCH
    for model, path in _dependants():
        rows = model._base_manager.filter(**{path: campaign_id}).order_by()
        batch = list(rows.values_list("pk", flat=True)[:left])
        model._base_manager.filter(pk__in=batch).delete()
        if not (left := left - len(batch)):
            return


@cache
def _dependants() -> list[tuple[type[Model], str]]:
    """Every model that leads to a campaign, and how; each before those that it points at."""
    points_at = {
        model: {
            field.related_model: field.name
            for field in model._meta.concrete_fields
            if isinstance(field.related_model, type) and field.related_model is not model
        }
        for model in apps.get_models()
    }
    paths: dict[type[Model], str] = {Campaign: "pk"}
    for model in TopologicalSorter(points_at).static_order():
        if ways := [f"{name}__{paths[to]}" for to, name in points_at[model].items() if to in paths]:
            paths[model] = min(ways, key=lambda way: way.count("__"))
    return list(reversed(paths.items()))
