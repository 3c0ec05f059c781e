"""The links that let someone in without a password: the site owner's, and reset links."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core.cache import cache
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from campaign.addresses import absolute, new_secret
from campaign.models import User

OWNER_SECRET = "owner-link"  # in the default cache, which is a table of the database


def has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def owner_link() -> str | None:
    """The one-time link that creates the site's owner. None once there is one."""
    if has_owner():
        return None
    secret = cache.get_or_set(OWNER_SECRET, new_secret, timeout=None)
    return absolute(reverse("welcome", args=[secret]))


def is_owner_secret(secret: str) -> bool:
    wanted = cache.get(OWNER_SECRET)
    return bool(wanted) and constant_time_compare(secret, wanted) and not has_owner()


def use_up_owner_secret() -> bool:
    """Of any number of transactions that call this at once, only one deletes the row."""
    return cache.delete(OWNER_SECRET)


def reset_link(user: User) -> str:
    """Sets a new password, once, within PASSWORD_RESET_TIMEOUT."""
    parts = [user_pk_to_url_str(user), default_token_generator.make_token(user)]
    return absolute(reverse("account_reset_password_from_key", args=parts))
