"""Who is calling, whether they may write, and how often."""

import time
from typing import Any

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.db.models import Q
from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from knox.crypto import hash_token
from knox.models import AuthToken
from rest_framework.authentication import BaseAuthentication, get_authorization_header
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request
from rest_framework.throttling import UserRateThrottle

from campaign.models import User


class TokenAuthentication(BaseAuthentication):
    """Knox's tokens, in one query. Its own class takes three, and knows only one keyword."""

    def authenticate(self, request: Request) -> tuple[User, AuthToken] | None:
        keyword, _, secret = get_authorization_header(request).decode("latin-1").partition(" ")
        if keyword.lower() not in ("bearer", "token"):
            return None
        live = Q(expiry=None) | Q(expiry__gt=timezone.now())
        found = AuthToken.objects.filter(live, pk=hash_token(secret.strip()), user__is_active=True)
        for token in found.select_related("user", "token"):
            return token.user, token
        raise AuthenticationFailed("That token is wrong, or has been revoked.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "Made at /account/tokens/."}


class TokenAllows(BasePermission):
    message = "This token is read-only."

    def has_permission(self, request: Request, view: Any) -> bool:
        token = getattr(request.auth, "token", None)
        # Whoever reads an invitation can use it, and then write.
        harmless = request.method in SAFE_METHODS and not getattr(view, "gives_access", False)
        return harmless or not (token and token.read_only)


class Throttle(UserRateThrottle):
    """Each process counts for itself: the shared cache would add a write to every call."""

    cache = LocMemCache("api-calls", {"OPTIONS": {"MAX_ENTRIES": 10_000}})
    timer = staticmethod(time.monotonic)  # so that setting the clock back locks nobody out

    def get_rate(self) -> str:
        return settings.API_RATE
