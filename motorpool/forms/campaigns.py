from django import forms

from campaign.forms.base import EditForm
from campaign.forms.fields import GameDate, NameField, Switch
from campaign.models import Campaign, Ruleset
from repairs.forms.roster import facility_choices


class NewCampaign(forms.Form):
    name = NameField()
    ruleset = forms.ChoiceField(
        label="Game",
        choices=Ruleset.choices,
        initial=Ruleset.LIVING_STEEL,
        widget=forms.RadioSelect,
    )
    date = GameDate(label="Date in the game", initial="2349-03-01")
    starter = Switch("Start with a mechanic and six spares", initial=True)


class EditCampaign(EditForm[Campaign]):
    """Change a campaign's name and settings."""

    title = "Settings"

    name = NameField()
    facility = forms.ChoiceField(help_text="Added to every Success Roll's target.")
    use_parts = Switch("Repairs need parts")
    auto_order = Switch("Order missing parts each morning")
    rolls_at_table = Switch("Success Rolls are made at the table", help_text="Jobs wait for them.")
    players_run_workshop = Switch("Players may run their side's workshop")
    armour_rolls = Switch("Armour adds a d6", help_text="As in Song of Blades and Heroes.")
    strict_morale = Switch("A Morale Check needs all three dice", help_text="Otherwise two.")

    def prepare(self) -> None:
        self.offer("facility", facility_choices(self.campaign))
        if not self.campaign.flying_lead:
            self.drop("armour_rolls", "strict_morale")
