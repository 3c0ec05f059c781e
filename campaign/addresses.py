"""Addresses that are handed to people, and the secrets in them."""

import secrets

from django.conf import settings


def new_secret() -> str:
    return secrets.token_hex(16)  # no punctuation, which chat programs cut off or read as markup


def absolute(path: str) -> str:
    """From the settings, never from a request's Host header."""
    return f"{settings.SITE_URL}{path}"
