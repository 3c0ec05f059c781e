from campaign.actions.editing import add_side
from campaign.forms.base import ActionForm, EditForm
from campaign.forms.fields import NameField, Switch
from campaign.log.change import Change
from campaign.models import Campaign, Side

OPPOSITION = "Its repairs never stop the clock or ask for a decision."


class AddSide(ActionForm[Campaign]):
    """Add a side, with a roster, workshop and players of its own."""

    title = "Add a side"
    submit = "Add"

    name = NameField()
    opposition = Switch("Run by the GM", help_text=OPPOSITION)

    def perform(self, change: Change) -> Side:
        return add_side(change, **self.cleaned_data)


class EditSide(EditForm[Side]):
    """Rename a side."""

    model = Side

    name = NameField()
    opposition = Switch("Run by the GM", help_text=OPPOSITION)
