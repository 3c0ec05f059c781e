"""What the admin lists, and for whom."""

import re
from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from campaign.models import Campaign

LIBRARY = "library"
NEWEST = 20


def sees_campaigns(request: HttpRequest) -> bool:
    """Without this permission, every list, filter and autocomplete holds only the library."""
    return request.user.has_perm("campaign.change_campaign")


def links(**addresses: str) -> str:
    pairs = ((url, name.replace("_", " ")) for name, url in addresses.items())
    return format_html_join(" · ", '<a href="{}">{}</a>', pairs)


class ByCampaign(admin.SimpleListFilter):
    """The newest campaigns. Searching finds the others by name."""

    title = parameter_name = "campaign"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        if not sees_campaigns(request):
            return []
        campaigns = Campaign.objects.filter(deleted_at=None).order_by("-id")
        newest = [(str(pk), name) for pk, name in campaigns.values_list("id", "name")[:NEWEST]]
        return [(LIBRARY, "The library")] * model_admin.opts.get_field("campaign").null + newest

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        chosen = self.value() or ""
        if chosen == LIBRARY:
            return queryset.filter(campaign=None)
        return queryset.filter(campaign=chosen) if re.fullmatch("[0-9]{1,18}", chosen) else queryset


class OfCampaigns(admin.ModelAdmin[Any]):
    """Rows of the campaigns that have not been deleted, and of the library."""

    in_play: ClassVar[Q] = Q()
    related: ClassVar[tuple[str, ...]] = ("campaign",)
    to_campaign: ClassVar[str] = "campaign__"
    show_full_result_count = False
    list_per_page = 20

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        field = "deleted_at" if sees_campaigns(request) else "id"
        rows = (
            super().get_queryset(request).filter(self.in_play, **{self.to_campaign + field: None})
        )
        return rows.select_related(*self.related) if self.related else rows

    def label(self, row: Any) -> str:
        return f"{row} · {row.campaign or 'the library'}"


class ReadOnly(OfCampaigns):
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission
