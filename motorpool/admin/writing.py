"""The admin writes no row of a campaign itself. It fills in the site's own forms, as a GM."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import construct_change_message
from django.contrib.admin.widgets import RelatedFieldWidgetWrapper
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.errors import Refusal
from campaign.forms.base import ActionForm
from campaign.log.change import Change, changing
from campaign.models import Member, User
from campaign.rights import Role
from motorpool.admin.reading import OfCampaigns, sees_campaigns

Form = type[ActionForm[Any]]


class GM:
    """Runs actions within one log entry. Each reads its rows afresh, inside the lock."""

    def __init__(self, change: Change, user: User) -> None:
        self.change = change
        self.member = Member(campaign=change.campaign, user=user, role=Role.OWNER)

    def open(self, action: Form, pk: int | None, data: Mapping[str, Any] | None = None) -> Any:
        try:
            return action(self.member, action.find(self.member, pk), data)
        except Http404 as error:
            raise Refusal("That is no longer part of the campaign.") from error

    def run(self, action: Form, pk: int | None = None, /, **data: Any) -> Any:
        form = self.open(action, pk, data)
        refuse_invalid(form)
        return form.perform(self.change)

    def edit(self, action: Form, pk: int | None, changes: Mapping[str, Any]) -> None:
        """Make those of the changes that this edit form has fields for."""
        if changes.keys() & action.base_fields.keys():
            now = {field.name: field.value() for field in self.open(action, pk)}
            self.run(action, pk, **now | dict(changes))


def refuse_invalid(form: forms.Form) -> None:
    for name, errors in form.errors.items():
        label = f"{form[name].label}: " if name in form.fields else ""
        raise Refusal(f"{label}{errors[0]}", name)


class AdminForm(forms.ModelForm[Any]):
    refusal: ClassVar[Refusal | None] = None

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.adding = self.instance.pk is None
        for name, field in self.fields.items():
            said = not self.is_bound or self.add_initial_prefix(name) in self.data
            field.show_hidden_initial = said and not self.adding

    @property
    def changes(self) -> dict[str, Any]:
        """Only what the user changed, so that a page left open undoes nobody else's work."""
        if self.adding:
            return {name: value for name, value in self.cleaned_data.items() if value is not None}
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def clean(self) -> None:
        if refusal := self.refusal:
            self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)


class Inline(admin.TabularInline[Any, Any]):
    """Its parent's `write` reads its rows. Django's own Delete box would refuse a row in use."""

    can_delete = False
    extra = 0


def filled_in(formset: Any) -> list[Any]:
    return [form for form in formset.forms if form.instance.pk or form.has_changed()]


class ThroughTheLog(OfCampaigns):
    """Routes every save, deletion and action through the write path.

    Subclasses give `write`, and `remove` if their rows can be deleted. A `Refusal` from either
    rolls everything back, and is shown on the page with what was typed.
    """

    form: type[forms.ModelForm[Any]] = AdminForm
    removal: ClassVar[Form | None] = None  # the action that deleting stands for

    def campaign_of(self, form: AdminForm) -> int | None:
        """The campaign that a valid form is about. None: the library."""
        return form.instance.campaign_id  # type: ignore[no-any-return]

    def write(self, gm: GM, form: AdminForm, formsets: Sequence[Any]) -> int:
        """Returns the row's id."""
        raise NotImplementedError

    def write_to_library(self, form: AdminForm, formsets: Sequence[Any]) -> int:
        raise NotImplementedError

    def remove(self, gm: GM, row: Any) -> None:
        assert self.removal
        gm.run(self.removal, row.pk)

    def remove_from_library(self, row: Any) -> None:
        row.delete()

    @contextmanager
    def as_gm(self, request: HttpRequest, campaign_id: int) -> Iterator[GM]:
        if not (isinstance(request.user, User) and sees_campaigns(request)):
            raise PermissionDenied
        with changing(campaign_id, request.user) as change:
            yield GM(change, request.user)

    def for_each(self, request: HttpRequest, rows: Any, act: Callable[[GM, Any], Any]) -> None:
        """One log entry for each campaign, locked in a fixed order."""
        ordered = sorted(rows, key=lambda row: (row.campaign_id, row.pk))
        for campaign_id, own in groupby(ordered, lambda row: row.campaign_id):
            with self.as_gm(request, campaign_id) as gm:
                for row in own:
                    act(gm, row)

    # Django's hooks

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Left to `save_related`, which has the inlines too."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        if (campaign_id := self.campaign_of(form)) is None:
            form.instance.pk = self.write_to_library(form, formsets)
            return
        with self.as_gm(request, campaign_id) as gm:
            form.instance.pk = self.write(gm, form, formsets)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, [obj])

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        rows = list(queryset)
        self.for_each(request, [row for row in rows if row.campaign_id], self.remove)
        for row in rows:
            if not row.campaign_id:
                self.remove_from_library(row)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(self.removal) and super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Nothing cascades, and nothing is protected: the action decides."""
        names = [self.label(row) for row in objs]
        return names, {self.opts.verbose_name_plural: len(names)}, set(), []

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        return construct_change_message(form, [], add)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **options)
        if field and isinstance(wrapper := field.widget, RelatedFieldWidgetWrapper):
            field.widget = wrapper.widget  # without its row of icons, which Tab would stop at
        return field

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **options)  # a new class each time
        form.refusal = vars(request).get("refusal")  # type: ignore[attr-defined]
        return form

    def changeform_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **options)
        except Refusal as refusal:
            vars(request)["refusal"] = refusal  # so this time the form is invalid, and says why
            return super().changeform_view(request, *args, **options)

    def delete_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        return _or_say_why(super().delete_view, request, *args, **options)

    def changelist_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        view = super().changelist_view
        if request.method != "POST":
            return view(request, *args, **options)
        return _or_say_why(transaction.atomic(view), request, *args, **options)


def _or_say_why(
    view: Callable[..., HttpResponse], request: HttpRequest, *args: Any, **options: Any
) -> HttpResponse:
    try:
        return view(request, *args, **options)
    except Refusal as refusal:
        messages.error(request, f"{refusal.message} Nothing was changed.")
        return redirect(request.get_full_path())
