"""A user's own account, and the pages around allauth's."""

from allauth.account.views import LoginView, PasswordResetView
from allauth.core.ratelimit import consume_or_429
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render

from campaign.accounts import has_owner, reset_link
from campaign.forms.accounts import ChangeEmail, ForgotPassword, LogIn, ResetLink
from campaign.models import User
from campaign.views.access import View, signed_in
from campaign.views.signup import form_page, posted

log_in: View = LoginView.as_view(
    form_class=LogIn,
    extra_context={"has_owner": has_owner, "open_signup": lambda: settings.OPEN_SIGNUP},
)
_mail_reset_link: View = PasswordResetView.as_view(form_class=ForgotPassword)


def admin_log_in(request: HttpRequest) -> HttpResponse:
    """Stands in for the admin's own form, which would take any number of guesses."""
    if not request.user.is_authenticated:
        return redirect_to_login(request.GET.get("next", "/admin/"))
    if not request.user.is_staff:
        raise PermissionDenied("The admin is for the site's owner and volunteers.")
    return redirect("admin:index")


def forgot_password(request: HttpRequest) -> HttpResponseBase:
    if settings.MAIL_ENABLED:
        return _mail_reset_link(request)
    return render(request, "account/password_reset_by_owner.html")


@signed_in
def account(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "account/account.html", {"mail_enabled": settings.MAIL_ENABLED})


@form_page
@signed_in
def change_email(request: HttpRequest, user: User) -> HttpResponse:
    if too_many := consume_or_429(request, action="change_password"):
        return too_many  # type: ignore[no-any-return]
    form = ChangeEmail(user, posted(request))
    if not form.is_valid():
        return render(request, "account/email.html", {"form": form})
    user.email = form.cleaned_data["email"]
    user.save(update_fields=["email"])
    messages.success(request, f"Your e-mail address is {'saved' if user.email else 'removed'}.")
    return redirect("account")


@form_page
@signed_in
def make_reset_link(request: HttpRequest, user: User) -> HttpResponse:
    if not user.is_superuser:
        raise PermissionDenied("Only the site's owner can do that.")
    form = ResetLink(posted(request), initial=request.GET.dict())
    link = reset_link(form.user) if form.is_valid() else None
    return render(request, "account/reset_link.html", {"form": form, "link": link})
