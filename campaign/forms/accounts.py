from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password

from campaign.models import User

PASSWORD_HELP = "At least 8 characters. A few words in a row work well."
AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class EmailField(forms.EmailField):
    def __init__(self) -> None:
        super().__init__(
            label="E-mail (optional)",
            max_length=254,
            required=False,
            help_text="Used only to send you a link if you forget your password.",
        )

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()  # as allauth looks it up


def password_field(label: str, autocomplete: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, help_text=help_text)


class NewAccount(forms.ModelForm[User]):
    username = forms.CharField(
        max_length=40,
        help_text="Others see it. One word, with no spaces.",
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True, **AS_TYPED}),
    )
    password = password_field("Password", "new-password", PASSWORD_HELP)
    email = EmailField()

    field_order = ["username", "password", "email"]

    class Meta:
        model = User
        fields = ["username", "email"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if not settings.MAIL_ENABLED:
            del self.fields["email"]

    def clean_username(self) -> str:
        return str(
            get_adapter().clean_username(User.normalize_username(self.cleaned_data["username"]))
        )

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password

    def unsaved_user(self) -> User:
        """Hashing is slow, so it is done before a transaction takes any lock."""
        self.instance.set_password(self.cleaned_data["password"])
        return self.instance


class ChangeEmail(forms.Form):
    email = EmailField()
    # Whoever sets the address can reset the password.
    password = password_field("Your password", "current-password")

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data, initial={"email": user.email})
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class ResetLink(forms.Form):
    username = forms.CharField(max_length=150, widget=forms.TextInput(AS_TYPED))

    def clean_username(self) -> None:
        name = self.cleaned_data["username"]
        if not (user := User.objects.filter(username__iexact=name).first()):
            raise forms.ValidationError(f"Nobody has the username {name}.")
        if not user.is_active:
            raise forms.ValidationError(f"{user} is switched off. Make them active in the admin.")
        self.user = user


class Reworded(forms.Form):
    """One of allauth's forms, in this site's words."""

    LABELS = {
        "oldpassword": "Current password",
        "password1": "New password",
        "password2": "New password again",
        "email": "E-mail",
    }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, field in self.fields.items():
            field.label = self.LABELS.get(name, field.label)
            field.help_text = PASSWORD_HELP if name == "password1" else ""
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs.update(AS_TYPED)
        next(iter(self.fields.values())).widget.attrs["autofocus"] = True


def reworded(form: type[forms.Form]) -> type[forms.Form]:
    return type(form.__name__, (Reworded, form), {})


LogIn = reworded(allauth.LoginForm)
ChangePassword = reworded(allauth.ChangePasswordForm)
SetPassword = reworded(allauth.SetPasswordForm)
ForgotPassword = reworded(allauth.ResetPasswordForm)
ResetPassword = reworded(allauth.ResetPasswordKeyForm)
