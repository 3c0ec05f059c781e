"""Vehicles, people and losses."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from campaign import limits
from campaign.errors import Refusal
from campaign.forms.fields import Number, Switch
from campaign.words import listed
from motorpool.admin.reading import ByCampaign, links
from motorpool.admin.writing import GM, AdminForm, Inline, ThroughTheLog, filled_in
from repairs.forms.damage import AddLosses, ClearLoss, GiveVerdict
from repairs.forms.designs import MoveVehicle
from repairs.forms.roster import EditPerson, EditVehicle, RemovePerson, RemoveVehicle, SetFate
from repairs.models.job import LEVELS
from repairs.rules.tables import FACILITIES
from vehicles.forms.people import AddPerson, SeatPerson, SetAboard, SetHealth
from vehicles.forms.vehicles import AddVehicle
from vehicles.models import Loss, Person, Vehicle

_NOTES = {"fields": ["notes", "gm_notes"], "classes": ["collapse"]}


def _write_person(gm: GM, form: AdminForm, vehicle: Any) -> int:
    changes, pk = form.changes, form.instance.pk
    if form.adding:
        pk = gm.run(AddPerson, **changes | {"vehicle": vehicle}).pk
        changes = {k: v for k, v in changes.items() if k not in ("side", "vehicle", "role")}
    gm.edit(EditPerson, pk, changes)
    if changes.keys() & {"vehicle", "role"}:
        gm.run(SeatPerson, pk, vehicle=vehicle, role=form.cleaned_data["role"])
    if "aboard" in changes and vehicle:
        gm.run(SetAboard, pk, aboard=changes["aboard"])
    if changes.get("health"):
        gm.run(SetHealth, pk, health=changes["health"], days=form.cleaned_data["days"])
    return int(pk)


class SeatedForm(AdminForm):
    remove = Switch("Give up the seat")


class Seated(Inline):
    model, form = Person, SeatedForm
    fields = ["name", "role", "aboard", "repair_skill", "hours", "remove"]
    ordering = ["number"]
    extra = 1


class LostForm(AdminForm):
    remove = Switch("Clear")


class Lost(Inline):
    model, form = Loss, LostForm
    fields = ["system", "function", "level", "rigged", "notes", "remove"]
    readonly_fields = ["system", "function", "level", "rigged"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Loss]:
        return super().get_queryset(request).select_related("system")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class OnASide(AdminForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if side := self.fields.get("side"):
            side.required = not self.adding


class VehicleForm(OnASide):
    facility = forms.ChoiceField(
        choices=[("", "The campaign's"), *((r["key"], r["name"]) for r in FACILITIES.default_rows)],
        required=False,
    )


@admin.register(Vehicle)
class VehicleAdmin(ThroughTheLog):
    form = VehicleForm
    in_play, related = Q(removed=False), ("campaign", "design", "side")
    removal = RemoveVehicle
    list_display = ["name", "campaign", "design", "side", "fate", "hidden"]
    list_filter = [ByCampaign, "fate", "hidden", "away"]
    search_fields = ["name", "design__name", "campaign__name"]
    autocomplete_fields = ["design", "side"]
    readonly_fields = ["on_the_site"]
    ordering = ["-id"]
    save_as = True

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fields = ["name", "design", "side", ("fate", "facility"), ("hidden", "away")]
        return [(None, {"fields": fields + ["on_the_site"] * bool(obj)}), ("Notes", _NOTES)]

    def get_inlines(self, request: HttpRequest, obj: Any = None) -> Any:
        """A new vehicle comes undamaged and with unnamed crew, "Save as new" included."""
        return [Seated, Lost] if obj else []

    def get_formset_kwargs(self, request: HttpRequest, obj: Any, inline: Any, prefix: str) -> Any:
        # Django would take the prefix from the related name, and losses have none.
        return super().get_formset_kwargs(request, obj, inline, inline.opts.verbose_name_plural)

    def campaign_of(self, form: AdminForm) -> int:
        vehicle = form.instance
        if not (campaign_id := vehicle.design.campaign_id if form.adding else vehicle.campaign_id):
            raise Refusal("Choose one of a campaign's designs, not the library's.", "design")
        return int(campaign_id)

    def write(self, gm: GM, form: AdminForm, formsets: Sequence[Any]) -> int:
        changes = form.changes
        pk = int(gm.run(AddVehicle, **changes).pk if form.adding else form.instance.pk)
        for row in (row for formset in formsets for row in filled_in(formset)):
            if row.has_changed():
                self._write_row(gm, row, pk)
        if "design" in changes:
            gm.run(MoveVehicle, pk, design=changes["design"])
        gm.edit(EditVehicle, pk, changes)
        if "fate" in changes:
            gm.run(SetFate, pk, fate=changes["fate"])
        return pk

    def _write_row(self, gm: GM, row: AdminForm, vehicle: int) -> None:
        pk, goes = row.instance.pk, row.cleaned_data.get("remove")
        if row.cleaned_data["id"] and not pk:
            raise Refusal(f"{row.cleaned_data['id']} has left this vehicle. Open the page again.")
        if isinstance(row, LostForm):
            gm.run(ClearLoss if goes else GiveVerdict, pk, note=row.cleaned_data["notes"])
        elif not goes:
            _write_person(gm, row, vehicle)
        elif pk:
            gm.run(SeatPerson, pk)

    @admin.display(description="On the site, for its GMs")
    def on_the_site(self, vehicle: Vehicle) -> str:
        spreadsheets = f"{vehicle.campaign.url}spreadsheets/"
        return links(Sheet=vehicle.url, Design_editor=vehicle.design.url, Import=spreadsheets)


class PersonForm(OnASide):
    health = forms.ChoiceField(
        label="Make them",
        choices=[("", "As they are"), ("fit", "Fit"), ("wounded", "Wounded"), ("killed", "Killed")],
        required=False,
    )
    days = Number(1, limits.DAYS, required=False, label="Days, if wounded")


@admin.register(Person)
class PersonAdmin(ThroughTheLog):
    form = PersonForm
    in_play, related = Q(removed=False), ("campaign", "side", "vehicle")
    removal = RemovePerson
    list_display = ["name", "campaign", "side", "vehicle", "role", "repair_skill", "state"]
    list_filter = [ByCampaign, "role", "unnamed", "dead", "hidden"]
    search_fields = ["name", "vehicle__name", "campaign__name"]
    autocomplete_fields = ["side", "vehicle"]
    readonly_fields = ["state"]
    ordering = ["-id"]
    save_as = True
    fieldsets = [
        (None, {"fields": ["name", "side", ("repair_skill", "hours"), "hidden"]}),
        ("Seat", {"fields": ["vehicle", ("role", "aboard")]}),
        ("Health", {"fields": ["state", ("health", "days")]}),
        ("Notes", _NOTES),  # type: ignore[list-item]
    ]

    def campaign_of(self, form: AdminForm) -> int:
        data = form.cleaned_data
        if not (row := (data["vehicle"] or data["side"]) if form.adding else form.instance):
            raise Refusal("Choose a side, or a vehicle to seat them in.", "side")
        return int(row.campaign_id)

    def write(self, gm: GM, form: AdminForm, formsets: Sequence[Any]) -> int:
        return _write_person(gm, form, form.cleaned_data["vehicle"])

    @admin.display(description="Health")
    def state(self, person: Person) -> str:
        return "Killed" if person.dead else "Fit" if person.fit else f"Back on {person.back_on}"


class NewLoss(AdminForm):
    function = forms.CharField(help_text="Its name, or “System: Function”.", max_length=100)
    level = forms.ChoiceField(label="Damage level", choices=LEVELS)


@admin.register(Loss)
class LossAdmin(ThroughTheLog):
    """Deleting a loss clears it: the function works again, and its job closes."""

    in_play, related = Q(vehicle__removed=False), ("campaign", "vehicle", "system")
    removal = ClearLoss
    list_display = ["function", "system", "vehicle", "campaign", "level", "rigged"]
    list_filter = [ByCampaign, "rigged"]
    search_fields = ["function", "system__name", "vehicle__name", "campaign__name"]
    autocomplete_fields = ["vehicle"]
    ordering = ["-id"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [
            *(self.get_readonly_fields(request, obj) or ["vehicle", "function", "level"]),
            "notes",
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["vehicle", "system", "function", "level", "rigged"] if obj else []

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        return super().get_form(request, obj, change, form=AdminForm if obj else NewLoss, **options)

    def campaign_of(self, form: AdminForm) -> int:
        return int(form.instance.vehicle.campaign_id)

    def write(self, gm: GM, form: AdminForm, formsets: Sequence[Any]) -> int:
        loss = form.instance
        if not form.adding:
            if "notes" in form.changes:
                gm.run(GiveVerdict, loss.pk, note=loss.notes)
            return int(loss.pk)
        working, typed = gm.open(AddLosses, loss.vehicle_id).working, loss.function.casefold()
        found = [k for k, (_, name) in working.items() if typed in (k.casefold(), name.casefold())]
        if len(found) != 1:
            raise Refusal(
                f"Give one of: {listed(found or working) or 'nothing works'}.", "function"
            )
        gm.run(AddLosses, loss.vehicle_id, functions=found, level=loss.level, note=loss.notes)
        return Loss.objects.filter(vehicle_id=loss.vehicle_id).latest("id").pk

    def label(self, row: Loss) -> str:
        return f"{row.vehicle}: {super().label(row)}"
