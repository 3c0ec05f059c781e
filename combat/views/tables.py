"""The tables page, of a campaign or of the library. Each table is a form of its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign.models import Member
from campaign.rights import Right
from campaign.tables import OwnTables, Row
from campaign.views.access import campaign_page, from_htmx
from campaign.views.actions import changing_as
from combat.actions.tables import set_table
from combat.forms.tables import TableForm
from combat.models import LibraryTable
from combat.rules.table_checks import Layout, layouts

NOTES = {
    "projectiles": "Added to the Damage Sum.",
    "losses": "By Damage Sum. Leave the first From and the last To empty.",
    "levels": "By d6 + Damage Sum. Leave the first From and the last To empty.",
    "lasting": "The repair job that each kind of damage leaves after a battle.",
    "jobs": "The Success Roll is 3d6, at or under base odds + skill + facility. "
    "Jobs already open keep their hours.",
    "facilities": "Added to the odds of every Success Roll.",
}


@dataclass
class TablesPage:
    ruleset: str
    own: OwnTables
    save: Callable[[str, Sequence[Row] | None], OwnTables]  # returns the tables as they now are
    frame: dict[str, Any]
    library: OwnTables = field(default_factory=dict)

    def respond(self, request: HttpRequest) -> HttpResponse:
        if request.method == "GET":
            return self._page(request)
        if not (layout := layouts(self.ruleset).get(request.POST.get("table", ""))):
            raise Http404
        form, key = TableForm(layout, self.own, request.POST), layout.table.key
        match request.POST.get("do"):
            case "check":
                return render(request, "designs/faults.html", {"form": form})
            case "reset":
                return self._saved(request, layout, None)
            case "library" if key in self.library:
                return self._saved(request, layout, self.library[key])
        if form.is_valid():
            return self._saved(request, layout, form.rows)
        if from_htmx(request):
            return render(request, "tables/table.html", self.frame | self._panel(form))
        return self._page(request, form)

    def _saved(
        self, request: HttpRequest, layout: Layout, rows: Sequence[Row] | None
    ) -> HttpResponse:
        was, self.own = self.own, self.save(layout.table.key, rows)
        said = "Nothing changed." if was == self.own else "Saved." if rows else "Reset."
        if from_htmx(request):
            panel = self._panel(TableForm(layout, self.own))
            return render(request, "tables/table.html", self.frame | panel | {"said": said})
        messages.success(request, said)
        return redirect(request.get_full_path())

    def _page(self, request: HttpRequest, refused: TableForm | None = None) -> HttpResponse:
        forms = {key: TableForm(layout, self.own) for key, layout in layouts(self.ruleset).items()}
        if refused:
            forms[refused.table.key] = refused
        panels = [self._panel(form) for form in forms.values()]
        return render(request, "tables/page.html", self.frame | {"panels": panels, "form": refused})

    def _panel(self, form: TableForm) -> dict[str, Any]:
        key = form.table.key
        differs = key in self.library and self.library[key] != self.own.get(key)
        return {"form": form, "note": NOTES[key], "library_differs": differs}


@require_http_methods(["GET", "POST"])
@campaign_page(Right.RUN)
def tables(request: HttpRequest, member: Member) -> HttpResponse:
    def save(key: str, rows: Sequence[Row] | None) -> OwnTables:
        with changing_as(member) as change:
            set_table(change, key, rows)
        return change.campaign.tables  # type: ignore[no-any-return]

    campaign = member.campaign
    frame = {"member": member, "campaign": campaign, "base": campaign.url}
    library = LibraryTable.of_game(campaign.ruleset)
    frame["frame"] = "campaign/base.html"
    return TablesPage(campaign.ruleset, campaign.tables, save, frame, library).respond(request)
