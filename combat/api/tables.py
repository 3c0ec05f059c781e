from collections.abc import Sequence
from typing import Any, TypedDict

from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request

from campaign.api.calls import C, call
from campaign.api.parsing import body
from campaign.api.resources import page
from campaign.api.serializers import Strict, valid
from campaign.api.shapes import page_of
from campaign.api.writing import once
from campaign.errors import Refusal
from campaign.models import Campaign, Member
from campaign.rights import Right
from campaign.tables import Row, Source
from campaign.views.actions import changing_as
from combat.actions.tables import set_table
from combat.models import LibraryTable
from combat.rules.table_checks import ROWS, layouts

TABLE = f"{C}tables/<slug:key>/"


class TableShape(TypedDict):
    """`source` says whether the figures are the book's, a stand-in, or the GM's own."""

    key: str
    title: str
    source: Source
    rows: list[dict[str, Any]]


class TableRows(Strict):
    rows = serializers.ListField(
        child=serializers.DictField(), max_length=ROWS, help_text="With the columns that it has."
    )


def table_json(campaign: Campaign, key: str) -> TableShape:
    if not (layout := layouts(campaign.ruleset).get(key)):
        raise Http404
    table, own = layout.table, campaign.tables
    rows = [dict(row) for row in table.rows(own)]
    return {"key": key, "title": table.title, "source": table.source(own), "rows": rows}


@call("GET", f"{C}tables/", page_of(TableShape), right=Right.RUN)
def list_tables(request: Request, member: Member) -> dict[str, Any]:
    """The tables that the campaign plays by."""
    campaign = member.campaign
    return page(request, [table_json(campaign, key) for key in layouts(campaign.ruleset)], None)


@call("GET", TABLE, TableShape, right=Right.RUN)
def get_table(request: Request, member: Member, key: str) -> TableShape:
    """One table."""
    return table_json(member.campaign, key)


@call("PUT", TABLE, TableShape, takes=TableRows, right=Right.RUN)
def put_table(request: Request, member: Member, key: str) -> Any:
    """Give a table the GM's own rows. Hits already recorded read as before."""
    return _set(request, member, key, valid(TableRows, body(request))["rows"])


@call("POST", f"{TABLE}reset/", TableShape, right=Right.RUN)
def reset_table(request: Request, member: Member, key: str) -> Any:
    """Go back to the book's figures, or the stand-in's."""
    return _set(request, member, key, None)


@call("POST", f"{TABLE}from-library/", TableShape, right=Right.RUN)
def copy_library_table(request: Request, member: Member, key: str) -> Any:
    """Use the rows that the site's library has for this table."""
    table_json(member.campaign, key)
    if not (rows := LibraryTable.of_game(member.campaign.ruleset).get(key)):
        raise Refusal("The library has no figures of its own for this table.")
    return _set(request, member, key, rows)


def _set(request: Request, member: Member, table: str, rows: Sequence[Row] | None) -> Any:
    table_json(member.campaign, table)  # a table that the game lacks is a 404

    def act(key: str | None) -> TableShape:
        with changing_as(member, key) as change:
            set_table(change, table, rows)
        return table_json(member.campaign, table)

    return once(request, member, rows, act)
