from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaign.errors import Refusal
from campaign.models import Ruleset
from motorpool.admin.reading import sees_campaigns
from motorpool.admin.writing import AdminForm, ThroughTheLog


class Shelved(ThroughTheLog):
    """Designs and weapons, which are in a campaign or else in the library."""

    autocomplete_fields = ["campaign"]
    save_as = save_on_top = True

    def where(self, request: HttpRequest) -> tuple[str, ...]:
        """These stay editable so that "Save as new" can copy a row to somewhere else."""
        return ("ruleset", "campaign") if sees_campaigns(request) else ("ruleset",)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"ruleset": Ruleset.LIVING_STEEL.value} | super().get_changeform_initial_data(
            request
        )

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        options["help_text"] = "Empty: the library."
        return super().formfield_for_foreignkey(db_field, request, **options)

    def campaign_of(self, form: AdminForm) -> int | None:
        row = form.instance
        if not form.adding and row.changed().keys() & {"campaign_id", "ruleset"}:
            raise Refusal(
                "It cannot change its campaign or game. “Save as new” makes a copy there."
            )
        if row.campaign and row.campaign.ruleset != row.ruleset:
            game = Ruleset(row.campaign.ruleset).label
            raise Refusal(f"{row.campaign} is a {game} campaign.", "ruleset")
        return super().campaign_of(form)

    @admin.display(description="In", ordering="campaign")
    def kept_in(self, row: Any) -> str:
        return str(row.campaign or "The library")
