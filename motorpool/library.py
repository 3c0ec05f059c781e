"""Who may edit the site's library."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from campaign.models import User
from campaign.views.access import View, signed_in

DATA_ENTRY = "Data entry"
EDIT_LIBRARY = "vehicles.change_design"
_MODELS = {"vehicles": ["design"], "combat": ["weapon", "librarytable"]}


def make_data_entry_group(**signal: Any) -> None:
    """Runs after every `migrate`. A group that is already there is the site owner's to change."""
    group, new = Group.objects.get_or_create(name=DATA_ENTRY)
    for app, models in _MODELS.items() if new else ():
        create_permissions(apps.get_app_config(app), verbosity=0)
        wanted = Permission.objects.filter(
            content_type__app_label=app, content_type__model__in=models
        )
        group.permissions.add(*wanted)


def library_page(permission: str = EDIT_LIBRARY) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @signed_in
        @wraps(view)
        def guarded(request: HttpRequest, user: User, **kwargs: Any) -> HttpResponseBase:
            if not user.has_perm(permission):
                raise PermissionDenied(f"Only the {DATA_ENTRY} group can edit the library.")
            return view(request, **kwargs)

        return guarded

    return decorate
