"""Campaigns, their sides and their logs."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.forms.sides import AddSide, EditSide
from campaign.log import reading
from campaign.models import Campaign, Entry, Side
from campaign.templatetags.site import told
from combat.actions.tables import set_table
from combat.forms.tables import TableField
from combat.rules.table_checks import LAYOUTS, layouts
from motorpool.admin.reading import ByCampaign, ReadOnly, links
from motorpool.admin.writing import GM, AdminForm, ThroughTheLog
from motorpool.forms.campaigns import EditCampaign
from repairs.forms.roster import facility_choices

SETTINGS = ["facility", "use_parts", "auto_order", "rolls_at_table", "players_run_workshop"]


@admin.register(Campaign)
class CampaignAdmin(ThroughTheLog):
    """A campaign is started, moved on in time and deleted on the site."""

    related, to_campaign = (), ""
    list_display = ["name", "ruleset", "date", "rosters"]
    list_filter = ["ruleset"]
    search_fields = ["name"]
    ordering = ["-id"]
    readonly_fields = ["ruleset", "date", "rosters", "on_the_site"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def label(self, row: Campaign) -> str:
        return row.name

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        of_game = ["armour_rolls", "strict_morale"] if obj.flying_lead else []
        return [
            (None, {"fields": ["name", *self.readonly_fields]}),
            ("Settings", {"fields": SETTINGS + of_game}),
            ("Tables", {"fields": list(layouts(obj.ruleset))}),
        ]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        fields: dict[str, forms.Field] = {
            key: TableField(layout, obj.tables) for key, layout in layouts(obj.ruleset).items()
        }
        fields["facility"] = forms.ChoiceField(choices=facility_choices(obj))
        options["form"] = type("CampaignForm", (AdminForm,), fields)
        options["labels"] = {
            name: field.label for name, field in EditCampaign.base_fields.items() if field.label
        }
        return super().get_form(request, obj, change, **options)

    def campaign_of(self, form: AdminForm) -> int:
        return int(form.instance.pk)

    def write(self, gm: GM, form: AdminForm, formsets: Sequence[Any]) -> int:
        gm.edit(EditCampaign, None, form.changes)
        for key, rows in form.changes.items():
            if key in LAYOUTS:
                set_table(gm.change, key, rows)
        return self.campaign_of(form)

    @admin.display(description="In the admin")
    def rosters(self, campaign: Campaign) -> str:
        lists = {
            "Designs": "vehicles/design",
            "Vehicles": "vehicles/vehicle",
            "People": "vehicles/person",
            "Jobs": "repairs/job",
            "Stock": "repairs/stock",
            "Log": "campaign/entry",
        }
        return links(**{name: f"/admin/{at}/?campaign={campaign.pk}" for name, at in lists.items()})

    @admin.display(description="On the site, for its GMs")
    def on_the_site(self, campaign: Campaign) -> str:
        url = campaign.url
        return links(Designs=f"{url}designs/", Tables=f"{url}tables/", Import=f"{url}spreadsheets/")


@admin.register(Side)
class SideAdmin(ThroughTheLog):
    fields = ["name", "campaign", "opposition"]
    list_display = ["name", "campaign", "opposition"]
    list_filter = [ByCampaign]
    search_fields = ["name", "campaign__name"]
    autocomplete_fields = ["campaign"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["campaign"] if obj else []

    def write(self, gm: GM, form: AdminForm, formsets: Sequence[Any]) -> int:
        if form.adding:
            return int(gm.run(AddSide, **form.changes).pk)
        gm.edit(EditSide, form.instance.pk, form.changes)
        return int(form.instance.pk)


@admin.register(Entry)
class EntryAdmin(ReadOnly):
    list_display = ["at", "campaign", "actor_name", "headline", "undone"]
    fields = ["campaign", "number", "at", "actor_name", "in_words", "hidden", "undone"]
    list_filter = [ByCampaign, "undone"]
    search_fields = ["actor_name", "campaign__name"]
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).defer("before", "footprint", "answer")

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        page = super().get_changelist_instance(request)
        words = reading.headlines([entry.pk for entry in page.result_list])
        for entry in page.result_list:
            entry.words = words.get(entry.pk, "")
        return page

    @admin.display(description="What happened")
    def headline(self, entry: Any) -> str:
        return str(entry.words)

    @admin.display(description="What happened")
    def in_words(self, entry: Entry) -> str:
        return told(reading.lines(entry.events.order_by("id")))
