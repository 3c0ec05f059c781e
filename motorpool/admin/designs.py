from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from campaign import limits
from campaign.errors import Refusal
from campaign.forms.fields import NameField, Switch
from campaign.forms.grid import REQUIRED
from campaign.log.recorder import Recorder
from motorpool.admin.library import Shelved
from motorpool.admin.reading import ByCampaign, ReadOnly, links
from motorpool.admin.writing import GM, AdminForm, Inline, filled_in
from repairs.actions.designs import (
    refuse_taken_name,
    remove_library_design,
    update_design,
    update_library_design,
)
from repairs.actions.refit import Unplaced
from repairs.forms.designs import RemoveDesign
from vehicles.actions.designs import add_designs, store_designs
from vehicles.forms import design as keying
from vehicles.models import Design, System
from vehicles.models.design import ROLES
from vehicles.queries.designs import spec
from vehicles.rules.design import FLYING_LEAD, DesignSpec, Function, Kind
from vehicles.rules.notation import read_whole

AREA = {column.name: column for column in keying.AREA if column.label}


def _written(name: str) -> forms.Field:
    column = AREA[name]
    if column.empty is REQUIRED:
        return keying.Written(column.label, column.read)
    return keying.Written(column.label, column.read, column.empty, required=False)


class AreaForm(forms.ModelForm[System]):
    """The editor's columns, read in the same way."""

    name = NameField(label="System")
    hit_range = _written("hit_range")
    pf = _written("pf")
    damage_number = _written("damage_number")
    target_size = _written("target_size")
    seats = _written("seats")
    occupants = forms.ChoiceField(label="Seats for", choices=[("", ""), *ROLES], required=False)
    functions = _written("functions")
    remove = Switch("Remove")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if (system := self.instance).pk:
            functions = [Function(*function) for function in system.functions]
            row = vars(system) | {"hit_range": (system.low, system.high), "functions": functions}
            self.initial = {"id": system.pk, **{n: c.typed(row[n]) for n, c in AREA.items()}}
        else:
            self.initial = {}  # not the model's zeros


class FittingForm(forms.ModelForm[System]):
    kind = forms.ChoiceField(
        choices=[("", ""), (Kind.WEAPON.value, "Weapon"), (Kind.RULE.value, "Special rule")]
    )
    name = NameField()
    ap = keying.Written("AP", read_whole, required=False)
    remove = Switch("Remove")

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("kind") == Kind.WEAPON and data.get("ap", 0) is None:
            self.add_error("ap", "Give the weapon's AP.")


class _Systems(Inline):
    model = System
    max_num = limits.SYSTEMS
    kinds: list[Kind]

    def get_queryset(self, request: HttpRequest) -> QuerySet[System]:
        return System.objects.filter(removed=False, kind__in=self.kinds)

    def get_extra(self, request: HttpRequest, obj: Any = None, **options: Any) -> int:
        return 1 if obj else 6

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True  # the design's own permissions decide

    has_add_permission = has_change_permission = has_view_permission


class Areas(_Systems):
    form, fields, kinds = AreaForm, [*AREA, "remove"], [Kind.AREA]
    verbose_name_plural = "Hit locations. Write functions like: Motor* (move), Cooling"
    classes = ["living_steel"]


class Fittings(_Systems):
    form, fields, kinds = FittingForm, ["kind", "name", "ap", "remove"], [Kind.WEAPON, Kind.RULE]
    verbose_name, verbose_name_plural = "weapon or special rule", "Weapons and special rules"
    classes = ["flying_lead"]


def _rows(formset: Any, names: Sequence[str]) -> list[dict[str, Any]]:
    return [
        {"id": form.instance.pk or 0} | {name: form.cleaned_data[name] for name in names}
        for form in filled_in(formset)
        if not form.cleaned_data["remove"]
    ]


def _as_typed(form: AdminForm, formsets: Sequence[Any]) -> DesignSpec:
    data, (areas, fittings) = form.cleaned_data, formsets
    figures: tuple[str, ...]
    if data["ruleset"] == FLYING_LEAD:
        rows = _rows(fittings, ["kind", "name", "ap"])
        weapons, rules = ([r for r in rows if r["kind"] == kind] for kind in Fittings.kinds)
        systems, figures = keying.fittings(weapons, rules), keying.FlyingLeadDesign.figures
    else:
        systems = tuple(map(keying.area, _rows(areas, list(AREA))))
        figures = keying.LivingSteelDesign.figures
    about = ("name", "ruleset", "shape", "source", "page", "stand_in", *figures)
    design = DesignSpec(systems=systems, **{name: data[name] for name in about})
    if (
        form.adding
        or "stand_in" in form.changes
        or keying.same_figures(spec(form.instance.pk), design)
    ):
        return design
    return replace(design, stand_in=False)


class DesignForm(AdminForm):
    name = NameField()
    stand_in = Switch(
        "Stand-in", help_text="Its figures are not the book's. Changing one takes the mark off."
    )


@admin.register(Design)
class DesignAdmin(Shelved):
    form = DesignForm
    inlines = [Areas, Fittings]
    in_play = Q(removed=False)
    removal = RemoveDesign
    list_display = ["name", "kept_in", "ruleset", "source", "page", "figures", "editor"]
    list_filter = [ByCampaign, "ruleset", "stand_in", "starter"]
    search_fields = ["name", "source", "campaign__name"]
    readonly_fields = ["editor"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        about = [("name", "shape"), ("source", "page"), "stand_in"]
        more = ["starter"] * (not (obj and obj.campaign_id)) + ["editor"] * bool(obj)
        return [
            (None, {"fields": [self.where(request), *about, *more]}),
            (None, {"fields": keying.LivingSteelDesign.figures, "classes": ["living_steel"]}),
            (None, {"fields": [keying.FlyingLeadDesign.figures], "classes": ["flying_lead"]}),
        ]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if "field_name" in request.GET:  # an autocomplete: a vehicle's design is its campaign's
            queryset = queryset.exclude(campaign=None)
        return super().get_search_results(request, queryset, search_term)

    def write(self, gm: GM, form: AdminForm, formsets: Sequence[Any]) -> int:
        design = _as_typed(form, formsets)
        if form.adding:
            refuse_taken_name(gm.change.campaign, design)
            return add_designs(gm.change, [design])[0].pk
        row = Design.objects.get(pk=form.instance.pk)  # the form has edited its own copy
        try:
            update_design(gm.change, row, design)
        except Unplaced as error:
            raise Refusal(f"{error.message} The design editor asks about each.") from error
        return row.pk

    def write_to_library(self, form: AdminForm, formsets: Sequence[Any]) -> int:
        design = _as_typed(form, formsets)
        if form.adding:
            refuse_taken_name(None, design)
            [row] = store_designs(Recorder().save_all, None, [design])
        else:
            update_library_design(row := Design.objects.get(pk=form.instance.pk), design)
        Design.library().filter(pk=row.pk).update(starter=form.cleaned_data["starter"])
        return row.pk

    def remove_from_library(self, row: Design) -> None:
        remove_library_design(row)

    @admin.display(ordering="stand_in")
    def figures(self, design: Design) -> str:
        return "Stand-in" if design.stand_in else "Keyed in"

    @admin.display(description="On the site")
    def editor(self, design: Design) -> str:
        home = design.campaign.url if design.campaign else "/library/"
        return links(Editor=design.url, Import=f"{home}spreadsheets/")


@admin.register(System)
class SystemAdmin(ReadOnly):
    """Only for choosing the system that a part fits. Systems are edited with their design."""

    in_play = Q(removed=False, design__removed=False, design__campaign__isnull=False)
    related, to_campaign = ("design__campaign",), "design__campaign__"
    fields = ["name", "design"]
    search_fields = ["name", "design__name", "design__campaign__name"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return False

    def label(self, row: System) -> str:
        return f"{row.design}: {row} · {row.design.campaign}"
