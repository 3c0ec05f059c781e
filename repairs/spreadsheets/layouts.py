"""The kinds of sheet that a campaign, or the library, has."""

from campaign.errors import Refusal
from campaign.models import Campaign
from campaign.words import listed
from repairs.spreadsheets import people, stock, vehicles
from repairs.spreadsheets.design_columns import LAYOUTS
from vehicles.spreadsheets.layout import Layout

_IN_CAMPAIGN = [vehicles.LAYOUT, people.LAYOUT, stock.LAYOUT]

EVERY_LAYOUT = [*LAYOUTS.values(), *_IN_CAMPAIGN]


def layouts(campaign: Campaign | None) -> list[Layout]:
    return [LAYOUTS[campaign.ruleset], *_IN_CAMPAIGN] if campaign else list(LAYOUTS.values())


def kinds(campaign: Campaign | None) -> dict[str, Layout]:
    """By the name that an address or a command gives. A campaign has only one game's designs."""
    return {
        "designs" if campaign and layout.key == campaign.ruleset else layout.key: layout
        for layout in layouts(campaign)
    }


def layout_of(campaign: Campaign | None, kind: str) -> Layout:
    if kind not in (own := kinds(campaign)):
        raise Refusal(f"The kinds of sheet here are {listed(own)}.", "kind")
    return own[kind]
