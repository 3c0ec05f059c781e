"""The three ways to an account: the owner's link, an invitation, and open sign-up."""

from collections.abc import Callable
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.core.ratelimit import consume_or_429
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaign import accounts
from campaign.actions.invitations import accept_invitation
from campaign.errors import Refusal
from campaign.forms.accounts import NewAccount
from campaign.models import Invitation, Member, User
from campaign.views.access import private_address

form_page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def new_account(
    request: HttpRequest, template: str, admit: Callable[[User], str], **context: Any
) -> HttpResponse:
    """`admit` says where the new user goes. If it raises, no account is made."""
    if too_many := request.method == "POST" and consume_or_429(request, action="signup"):
        return too_many  # type: ignore[no-any-return]
    form = NewAccount(posted(request))
    if form.is_valid():
        user = form.unsaved_user()
        try:
            with transaction.atomic():
                user.save()
                destination = admit(user)
        except IntegrityError:
            form.add_error("username", get_adapter().validation_error("username_taken"))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            login(request, user)
            return redirect(destination)
    return render(request, template, {"form": form, **context})


@form_page
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("/")
    if not settings.OPEN_SIGNUP:
        return render(request, "account/signup_closed.html", status=403)
    return new_account(request, "account/signup.html", lambda user: "/")


@form_page
@private_address
def welcome(request: HttpRequest, secret: str) -> HttpResponse:
    if not accounts.is_owner_secret(secret):
        return render(request, "account/welcome_used.html", status=404)

    def make_owner(user: User) -> str:
        if not accounts.use_up_owner_secret():
            raise Refusal("Someone has just used this link, so the site has its owner.")
        user.is_staff = user.is_superuser = True
        user.save()
        return "/"

    return new_account(request, "account/welcome.html", make_owner)


@form_page
@private_address
def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        return _join(request, code)
    except Http404:
        return render(request, "members/invitation_closed.html", status=404)


def _join(request: HttpRequest, code: str) -> HttpResponse:
    invitation, user = Invitation.with_code(code), request.user
    campaign = invitation.campaign
    members = Member.current().filter(campaign=campaign)
    member = members.filter(user=user).first() if user.is_authenticated else None
    if member and not invitation.promotes(member):
        messages.info(request, f"You are already in {campaign}.")
        return redirect(campaign)
    if not invitation.is_open:
        raise Http404

    def admit(user: User) -> str:
        accept_invitation(user, code)
        messages.success(request, f"You have joined {campaign}.")
        return campaign.url

    if not user.is_authenticated:
        return new_account(request, "members/join.html", admit, invitation=invitation)
    context: dict[str, Any] = {"invitation": invitation}
    if request.method == "POST":
        try:
            return redirect(admit(user))
        except Refusal as refusal:
            context["refusal"] = refusal.message
    return render(request, "members/join.html", context)
