from typing import Any

from django import forms

from campaign import limits
from campaign.forms.fields import NameField, Switch
from campaign.models import Token, User


class NewToken(forms.Form):
    name = NameField(help_text="What will use it: “Discord bot”, “my spreadsheet”.")
    read_only = Switch("Read-only", initial=True, help_text="It can look, and change nothing.")

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.user = user

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        taken = list(Token.objects.filter(user=self.user).values_list("name", flat=True))
        if name in taken:  # which also keeps a reload from making a second
            raise forms.ValidationError("You already have a token of that name.")
        if len(taken) >= limits.TOKENS:
            raise forms.ValidationError(f"You can have {limits.TOKENS} tokens. Revoke one first.")
        return name

    def save(self) -> str:
        """Returns the secret, of which only a hash is kept."""
        made: Any = Token.objects.create(self.user, expiry=None, **self.cleaned_data)  # type: ignore[no-untyped-call]
        return str(made[1])
