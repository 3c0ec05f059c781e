from django import forms

from campaign.forms.base import ActionForm
from campaign.log.change import Change
from campaign.models import Side
from motorpool.actions import news
from motorpool.news import discord


class SetWebhook(ActionForm[Side]):
    """Send this side's news to a Discord webhook, starting with a test message."""

    model = Side
    title = "News for {target}"
    explanation = "Everyone who can read the channel will see what this side's players see."
    submit = "Save and send a test"

    address = forms.CharField(
        label="Webhook address",
        max_length=500,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false", "inputmode": "url"}),
        help_text="In Discord: the channel's settings, Integrations, Webhooks, Copy Webhook URL. "
        "It is never shown again.",
    )

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if not discord.allowed(address):
            raise forms.ValidationError(
                "That is not a Discord webhook's address, which starts with "
                "https://discord.com/api/webhooks/. The site's operator can allow others."
            )
        return address

    def perform(self, change: Change) -> None:
        news.set_webhook(change, self.target, self.cleaned_data["address"])


class SendTestMessage(ActionForm[Side]):
    """Have a test message sent to this side's webhook, within a few seconds."""

    model = Side
    title = "Send {target} a test message"
    submit = "Send"

    def perform(self, change: Change) -> None:
        news.ask_for_test(change, self.target)


class RemoveWebhook(ActionForm[Side]):
    """Stop this side's news, and forget its webhook."""

    model = Side
    title = "Turn off news for {target}?"
    explanation = "The webhook's address is forgotten, and news that is waiting is not sent."
    submit = "Turn off"
    danger = True

    def perform(self, change: Change) -> None:
        news.remove_webhook(change, self.target)
