"""The site's library: the same pages as a campaign's, with no log behind them."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.errors import Refusal
from campaign.log.recorder import Recorder
from campaign.models import Ruleset
from campaign.tables import OwnTables, Row
from campaign.views.access import from_htmx
from combat.actions.tables import set_library_table
from combat.forms.weapons import LibraryWeapon
from combat.models import LibraryTable, Weapon
from combat.views.designs import listing, weapon_rows
from combat.views.tables import TablesPage
from motorpool.library import library_page
from repairs.actions.designs import refuse_taken_name, remove_library_design, update_library_design
from repairs.views.design_editor import form_for, page_context, preview, saved
from vehicles.actions.designs import store_designs
from vehicles.forms.design import DesignForm
from vehicles.models import Design
from vehicles.queries.designs import spec

BASE = "/library/"
get_or_post = require_http_methods(["GET", "POST"])


def _game(request: HttpRequest) -> str:
    game = request.GET.get("game", "")
    return game if game in Ruleset.values else Ruleset.LIVING_STEEL.value


def _frame(game: str, tab: str) -> dict[str, Any]:
    fixed = {"frame": "library/base.html", "base": BASE, "games": Ruleset.choices}
    return fixed | {"game": game, "game_name": Ruleset(game).label, "tab": tab}


@require_GET
@library_page()
def designs(request: HttpRequest) -> HttpResponse:
    game = _game(request)
    context = listing(request, Design.library().filter(ruleset=game))
    return render(request, "designs/list.html", _frame(game, "designs") | context)


@get_or_post
@library_page()
def editor(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    design = None if pk is None else get_object_or_404(Design.library(), pk=pk)
    form = form_for(request, design.ruleset if design else _game(request), design)
    if from_htmx(request):
        return preview(request, form)
    starter = "starter" in request.POST if form.is_bound else not design or design.starter
    if form.is_valid():
        try:
            return saved(request, BASE, form, changed=_save(design, form, starter=starter))
        except Refusal as refusal:
            form.refuse(refusal)
    context = _frame(form.ruleset, "designs") | page_context(form) | {"starter": starter}
    return render(request, "designs/editor.html", context)


@transaction.atomic
def _save(design: Design | None, form: DesignForm, *, starter: bool) -> bool:
    if design:
        form.refuse_if_stale()
        changed = update_library_design(design, form.spec) or design.starter != starter
    else:
        refuse_taken_name(None, form.spec)
        changed, [design] = True, store_designs(Recorder().save_all, None, [form.spec])
    Design.library().filter(pk=design.pk).update(starter=starter)
    return changed


@require_POST
@library_page("vehicles.add_design")
def copy_design(request: HttpRequest, pk: int) -> HttpResponse:
    design = get_object_or_404(Design.library(), pk=pk)
    try:
        with transaction.atomic():
            [design] = store_designs(Recorder().save_all, None, [spec(pk)])
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(design.url)


def _remove(
    request: HttpRequest, row: Design | Weapon, tab: str, act: Callable[[], Any]
) -> HttpResponse:
    """Asks first, as the library has no undo."""
    if request.method == "GET":
        return render(request, "library/remove.html", _frame(row.ruleset, tab) | {"row": row})
    act()
    messages.success(request, f"{row} is removed from the library.")
    return redirect(f"{BASE}{tab}/?game={row.ruleset}")


@get_or_post
@library_page("vehicles.delete_design")
def remove_design(request: HttpRequest, pk: int) -> HttpResponse:
    design = get_object_or_404(Design.library(), pk=pk)
    return _remove(request, design, "designs", lambda: remove_library_design(design))


@get_or_post
@library_page("combat.delete_weapon")
def remove_weapon(request: HttpRequest, pk: int) -> HttpResponse:
    weapon = get_object_or_404(Weapon.library(), pk=pk)
    return _remove(request, weapon, "weapons", weapon.delete)


@get_or_post
@library_page("combat.change_weapon")
def weapons(request: HttpRequest) -> HttpResponse:
    game = _game(request)
    form = LibraryWeapon(game, request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        messages.success(request, f"{form.save()} is saved.")
        return redirect(f"{BASE}weapons/?game={game}")
    form.fields["name"].widget.attrs["autofocus"] = True
    rows = weapon_rows(Weapon.library().filter(ruleset=game), LibraryTable.of_game(game))
    context = _frame(game, "weapons") | {"form": form, "weapons": rows}
    return render(request, "library/weapons.html", context)


@get_or_post
@library_page("combat.change_librarytable")
def tables(request: HttpRequest) -> HttpResponse:
    game = _game(request)

    def save(key: str, rows: Sequence[Row] | None) -> OwnTables:
        set_library_table(game, key, rows)
        return LibraryTable.of_game(game)

    return TablesPage(game, LibraryTable.of_game(game), save, _frame(game, "tables")).respond(
        request
    )


urlpatterns = [
    path("", designs, name="library"),
    path("designs/", designs),
    path("designs/new/", editor),
    path("designs/<int:pk>/", editor),
    path("designs/<int:pk>/copy/", copy_design),
    path("designs/<int:pk>/remove/", remove_design),
    path("weapons/", weapons),
    path("weapons/<int:pk>/remove/", remove_weapon),
    path("tables/", tables),
]
