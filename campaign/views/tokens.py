from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaign.forms.tokens import NewToken
from campaign.models import Token, User
from campaign.views.access import signed_in


@require_http_methods(["GET", "POST"])
@signed_in
def tokens(request: HttpRequest, user: User) -> HttpResponse:
    form = NewToken(user, request.POST if request.method == "POST" else None)
    # Shown in this answer and not after a redirect, so that it is never put in a cookie.
    secret = form.save() if form.is_valid() else None
    context = {
        "form": NewToken(user) if secret else form,
        "secret": secret,
        "tokens": Token.objects.filter(user=user).order_by("-created"),
        "site_url": settings.SITE_URL,
    }
    return render(request, "campaign/tokens.html", context)


@require_POST
@signed_in
def revoke(request: HttpRequest, user: User, key: str) -> HttpResponse:
    token = get_object_or_404(Token, user=user, token_key=key)
    token.delete()
    messages.success(request, f"“{token}” is revoked.")
    return redirect("tokens")
