from typing import Any

from allauth.account.admin import EmailAddress
from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import Group
from django.db.models import ManyToManyField, QuerySet
from django.forms import CheckboxSelectMultiple
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from campaign.models import User

admin.site.unregister([EmailAddress, Group])  # a user's one address is on the user


class OwnerOnly(admin.ModelAdmin[Any]):
    """Whoever can edit a user or a group can make themselves the owner, so no grant opens these."""

    def has_module_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    has_add_permission = has_view_permission = has_module_permission
    has_change_permission = has_delete_permission = has_module_permission


@admin.register(Group)
class GroupAdmin(OwnerOnly, auth.GroupAdmin):
    pass


@admin.register(User)
class UserAdmin(OwnerOnly, auth.UserAdmin[User]):
    add_form = UserCreationForm
    add_fieldsets = (
        (None, {"fields": ["username", "password1", "password2"]}),
        ("Volunteer", {"fields": ["groups"], "description": "A group opens the admin to them."}),
    )
    fieldsets = (
        (None, {"fields": ["username", "email", "reset_link", "is_active"]}),
        ("Volunteer", {"fields": ["groups", "is_staff", "is_superuser"]}),
        ("Dates", {"fields": ["date_joined", "last_login"]}),
    )
    readonly_fields = ["reset_link", "date_joined", "last_login"]
    list_display = ["username", "email", "in_groups", "is_staff", "is_active", "last_login"]
    search_fields = ["username", "email"]
    filter_horizontal = []
    formfield_overrides = {ManyToManyField: {"widget": CheckboxSelectMultiple}}

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        # An owner cannot lock themselves out.
        own = ["is_active", "is_staff", "is_superuser"] if obj == request.user else []
        return [*self.readonly_fields, *own]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request) and obj != request.user

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if obj.is_superuser or ("groups" in form.changed_data and form.cleaned_data["groups"]):
            obj.is_staff = True
        super().save_model(request, obj, form, change)

    @admin.display(description="Groups")
    def in_groups(self, user: User) -> str:
        return ", ".join(group.name for group in user.groups.all())

    @admin.display(description="Password")
    def reset_link(self, user: User) -> str:
        query = urlencode({"username": user.username})
        return format_html('<a href="{}?{}">Make a reset link</a>', reverse("reset_links"), query)
