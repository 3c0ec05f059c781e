"""Jobs and stock."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign import limits
from campaign.errors import Refusal
from campaign.forms.fields import Number
from campaign.words import count
from motorpool.admin.reading import ByCampaign
from motorpool.admin.writing import GM, AdminForm, Form, ThroughTheLog
from repairs.forms.jobs import CancelJob, FinishJob, HoldJob, PinJob, SetLevel
from repairs.forms.parts import SetStock
from repairs.models import Job, Stock
from repairs.rules.tables import Part


@admin.register(Job)
class JobAdmin(ThroughTheLog):
    """A loss opens its job, so none is added here."""

    related = ("campaign", "vehicle")
    list_display = ["__str__", "vehicle", "campaign", "state", "hours_left", "held"]
    list_filter = [ByCampaign, "state", "level", "held"]
    search_fields = ["system_name", "vehicle__name", "campaign__name"]
    readonly_fields = ["vehicle", "system_name", "kind", "state", "hours_left", "technician"]
    fields = [*readonly_fields, "level", "pinned", "held"]
    autocomplete_fields = ["pinned"]
    ordering = ["-id"]
    actions = ["finish", "cancel"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def write(self, gm: GM, form: AdminForm, formsets: Sequence[Any]) -> int:
        changes, pk = form.changes, int(form.instance.pk)
        if "level" in changes:
            gm.run(SetLevel, pk, level=changes["level"])
        if "pinned" in changes:
            gm.run(PinJob, pk, technician=changes["pinned"])
        if "held" in changes:
            gm.run(HoldJob, pk, held=changes["held"])
        return pk

    @admin.action(description="Finish the selected jobs by decree", permissions=["change"])
    def finish(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        self._settle(request, jobs, FinishJob, "finished")

    @admin.action(description="Cancel the selected jobs", permissions=["change"])
    def cancel(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        self._settle(request, jobs, CancelJob, "cancelled")

    def _settle(self, request: HttpRequest, jobs: QuerySet[Job], action: Form, done: str) -> None:
        self.for_each(request, jobs, lambda gm, job: gm.run(action, job.pk))
        self.message_user(request, f"{count(len(jobs), 'job')} {done}.")


class StockForm(AdminForm):
    quantity = Number(1, limits.QUANTITY, help_text="Reserved ones included. For none, delete it.")


@admin.register(Stock)
class StockAdmin(ThroughTheLog):
    form = StockForm
    related = ("campaign", "side", "system__design")
    removal = SetStock
    fields = ["side", "part", "system", "quantity"]
    list_display = ["part", "fits", "quantity", "side", "campaign"]
    list_filter = [ByCampaign, "part"]
    search_fields = ["system__name", "system__design__name", "campaign__name"]
    autocomplete_fields = ["side", "system"]
    ordering = ["-id"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["side", "part", "system"] if obj else []

    def campaign_of(self, form: AdminForm) -> int:
        return int(form.instance.side.campaign_id)

    def write(self, gm: GM, form: AdminForm, formsets: Sequence[Any]) -> int:
        lot = form.instance
        where = _shelf(lot)
        if form.adding and (held := Stock.objects.filter(**where).first()):
            raise Refusal(f"{lot.side} already has {held}. Change that row instead.")
        if "quantity" in form.changes:
            gm.run(SetStock, quantity=lot.quantity, **where)
        return lot.pk or Stock.objects.get(**where).pk

    def remove(self, gm: GM, row: Stock) -> None:
        gm.run(SetStock, quantity=0, **_shelf(row))

    @admin.display(ordering="system__name")
    def fits(self, lot: Stock) -> str:
        return f"{lot.system.design}: {lot.system}" if lot.system else "Anything"


def _shelf(lot: Stock) -> dict[str, Any]:
    system = None if lot.part == Part.SPARES else lot.system
    return {"side": lot.side, "part": lot.part, "system": system}
