"""The library's tables. A campaign's are on its own page in the admin."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Ruleset
from combat.forms.tables import TableField
from combat.models import LibraryTable
from combat.rules.table_checks import Layout, layouts
from motorpool.admin.reading import links


def _chosen(request: HttpRequest) -> Layout | None:
    asked = request.POST or request.GET
    return layouts(asked.get("ruleset", "")).get(asked.get("key", ""))


class TableForm(forms.ModelForm[LibraryTable]):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial = {k: v for k, v in self.initial.items() if k != "rows"}  # the field has them

    def clean_rows(self) -> Any:
        rows, field = self.cleaned_data["rows"], self.fields["rows"]
        if isinstance(field, TableField) and rows == field.layout.table.default_rows:
            raise forms.ValidationError(
                "These are the default figures. Campaigns get those when the library has no table."
            )
        return rows


@admin.register(LibraryTable)
class TableAdmin(admin.ModelAdmin[LibraryTable]):
    list_display = ["__str__", "ruleset", "editor"]
    list_filter = ["ruleset"]
    ordering = ["ruleset", "key"]

    def get_fields(self, request: HttpRequest, obj: LibraryTable | None = None) -> Any:
        return ["rows"] if obj else ["ruleset", "key", "rows"]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        layout = layouts(obj.ruleset)[obj.key] if obj else _chosen(request)
        assert layout
        rows = TableField(layout, {obj.key: obj.rows} if obj else {})
        options["form"] = type("TableForm", (TableForm,), {"rows": rows})
        options["widgets"] = {"ruleset": forms.HiddenInput, "key": forms.HiddenInput}
        return super().get_form(request, obj, change, **options)

    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        """Each table has columns of its own, so the table is chosen first."""
        if _chosen(request) or not self.has_add_permission(request):
            return super().add_view(request, *args, **options)
        have = {(row.ruleset, row.key): row.pk for row in LibraryTable.objects.all()}

        def address(game: str, key: str) -> str:
            pk = have.get((game, key))
            return f"../{pk}/change/" if pk else f"?ruleset={game}&key={key}"

        games = {
            game.label: [
                (own.table.title, address(game, key)) for key, own in layouts(game).items()
            ]
            for game in Ruleset
        }
        context = self.admin_site.each_context(request) | {"title": "Which table?", "games": games}
        return render(request, "admin/choose_table.html", context)

    @admin.display(description="On the site")
    def editor(self, table: LibraryTable) -> str:
        return links(Editor=f"/library/tables/?game={table.ruleset}#{table.key}")
