"""Restoring a campaign, and deleting one."""

from typing import Any

from django import forms

from campaign.forms.base import ActionForm
from campaign.forms.fields import NameField
from campaign.log.change import Change
from campaign.models import Campaign
from campaign.rights import Right
from motorpool.actions.deletion import REVERSIBLE_FOR, delete_campaign


class RestoreArchive(forms.Form):
    archive = forms.FileField(widget=forms.FileInput({"accept": ".json,application/json"}))


class DeleteCampaign(ActionForm[Campaign]):
    """Delete the campaign, given its `name`. Its owner can bring it back for 30 days."""

    title = "Delete {target}?"
    explanation = (
        "It closes at once for every member, and its clock, links and news stop. For "
        f"{REVERSIBLE_FOR.days} days you can bring it back from your home page. Then it is gone "
        "for good."
    )
    submit = "Delete the campaign"
    danger = True
    right = Right.OWN
    page = "motorpool/delete.html"

    name = NameField(
        label="Type the campaign's name", widget=forms.TextInput({"autocomplete": "off"})
    )

    def prepare(self) -> None:
        self.initial.pop("name", None)  # a link must not fill it in

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name.casefold().split() != self.campaign.name.casefold().split():
            raise forms.ValidationError(f"To delete it, type “{self.campaign.name}”.")
        return name

    def perform(self, change: Change) -> None:
        delete_campaign(change)

    def destination(self, result: Any) -> str:
        return "/"
