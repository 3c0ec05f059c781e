from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from campaign.errors import Refusal
from campaign.forms.fields import NameField
from campaign.models import Ruleset
from combat.forms.hits import RemoveWeapon, SaveWeapon
from combat.forms.shot import projectile_choices
from combat.forms.weapons import LibraryWeapon
from combat.models import LibraryTable, Weapon
from motorpool.admin.library import Shelved
from motorpool.admin.reading import ByCampaign
from motorpool.admin.writing import GM, AdminForm, refuse_invalid


class WeaponForm(AdminForm):
    name = NameField()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        campaign = self.instance.campaign
        tables = campaign.tables if campaign else LibraryTable.of_game(Ruleset.LIVING_STEEL)
        if field := self.fields.get("projectile"):
            # Only an offer: the Table 9C of wherever it is saved has the last word.
            field.widget, field.help_text = forms.Select(choices=projectile_choices(tables)), ""

    def refuse_taken_name(self) -> None:
        weapon = self.instance
        alike = Weapon.objects.filter(campaign=weapon.campaign, ruleset=weapon.ruleset)
        if alike.filter(name=weapon.name).exclude(pk=weapon.pk).exists():
            raise Refusal(f"Another weapon is already called {weapon.name}.", "name")


@admin.register(Weapon)
class WeaponAdmin(Shelved):
    form = WeaponForm
    removal = RemoveWeapon
    save_on_top = False
    list_display = ["name", "kept_in", "ruleset", "projectile", "pen", "ap"]
    list_filter = [ByCampaign, "ruleset"]
    search_fields = ["name", "campaign__name"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        return [
            (None, {"fields": [self.where(request), "name"]}),
            (None, {"fields": [("projectile", "pen")], "classes": ["living_steel"]}),
            (None, {"fields": ["ap"], "classes": ["flying_lead"]}),
        ]

    def write(self, gm: GM, form: Any, formsets: Sequence[Any]) -> int:
        form.refuse_taken_name()
        if not form.adding and "name" in form.instance.changed():
            self.remove(gm, form.instance)
        return int(gm.run(SaveWeapon, **form.cleaned_data).pk)

    def write_to_library(self, form: Any, formsets: Sequence[Any]) -> int:
        form.refuse_taken_name()
        checked = LibraryWeapon(form.instance.ruleset, form.cleaned_data)
        refuse_invalid(checked)
        Weapon.library().filter(pk=form.instance.pk).update(name=form.instance.name)
        return checked.save().pk
