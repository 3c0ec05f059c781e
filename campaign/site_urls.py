"""Accounts, and joining. Of allauth's pages, only those that the site uses."""

from allauth.account import views as allauth
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from campaign.forms.accounts import ChangePassword, ResetPassword, SetPassword
from campaign.views import account, signup

allauth_pages = [
    path("login/", account.log_in, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("signup/", signup.sign_up, name="account_signup"),
    path(
        "password/change/",
        allauth.PasswordChangeView.as_view(form_class=ChangePassword),
        name="account_change_password",
    ),
    path(
        "password/set/",
        allauth.PasswordSetView.as_view(form_class=SetPassword),
        name="account_set_password",
    ),
    path("password/reset/", account.forgot_password, name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]{1,12})-(?P<key>[-\w]+)/$",
        allauth.PasswordResetFromKeyView.as_view(form_class=ResetPassword),
        name="account_reset_password_from_key",
    ),
]

urlpatterns = [
    path("accounts/", include(allauth_pages)),
    path("account/", account.account, name="account"),
    path("account/email/", account.change_email, name="change_email"),
    path("account/reset-links/", account.make_reset_link, name="reset_links"),
    path("welcome/<slug:secret>/", signup.welcome, name="welcome"),
    path("join/<slug:code>/", signup.join, name="join"),
    # These come before the admin's own, which have no rate limits.
    path("admin/login/", account.admin_log_in, name="admin_log_in"),
    path(
        "admin/password_change/",
        RedirectView.as_view(pattern_name="account_change_password"),
        name="admin_change_password",
    ),
]
