"""Where django-allauth is fitted to this site."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from campaign.accounts import reset_link
from campaign.models import User

logger = logging.getLogger(__name__)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That username and password do not match.",
        "username_taken": "Someone already has that username.",
        "too_many_login_attempts": "Too many wrong passwords. Try again in five minutes.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.OPEN_SIGNUP

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        context = context | {"password_reset_url": reset_link(user)}
        try:
            super().send_password_reset_mail(user, email, context)
        except OSError as error:
            # An error page would tell a stranger that the address has an account.
            logger.error("Could not send a reset link to %s: %s", user, error)
