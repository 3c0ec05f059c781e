"""Gives an action's form its call, so that the site and the API share every rule."""

import inspect
import re
from collections.abc import Mapping
from typing import Any, get_type_hints

from django import forms
from rest_framework.exceptions import PermissionDenied, ValidationError
from rest_framework.request import Request

from campaign.api.calls import C, Call
from campaign.api.errors import faults
from campaign.api.parsing import body
from campaign.api.resources import Resource
from campaign.api.serializers import Wholes, checked, choice_keys, serializer_for
from campaign.api.shapes import Done
from campaign.api.writing import done, once
from campaign.errors import Conflict, Refusal
from campaign.forms.base import ActionForm
from campaign.forms.fields import RowField, RowsField
from campaign.log.change import Change
from campaign.models import Member
from campaign.rights import Right
from campaign.views.actions import changing_as

Form = ActionForm[Any]


class Action:
    """Answers 200 with the entry and its events."""

    status = 200
    answers: Any = Done
    examples: Mapping[str, Any] = {}

    def __init__(self, form: type[Form], wholes: Wholes) -> None:
        self.form = form
        offered = {k: v for k, v in form.base_fields.items() if k not in form.site_only}
        self.takes = serializer_for(form.__name__, offered, wholes)

    def call(self, route: str) -> Call:
        """`x/new/` is `POST x/`, `x/<pk>/edit/` is `PATCH x/<pk>/`, and the rest are POSTs."""
        return Call(
            "PATCH" if f"/{route}".endswith("/edit/") else "POST",
            C + re.sub(r"\b(new|edit)/$", "", route),
            self.handle,
            self.answers,
            self.status,
            self.takes if self.takes.fields else None,
            name=re.sub(r"\B([A-Z])", r"_\1", self.form.__name__).lower(),
            about=inspect.getdoc(self.form) or "",
            examples=self.examples if self.takes.fields else {},
        )

    def handle(self, request: Request, member: Member, pk: int | None = None) -> Any:
        sent = body(request)
        return once(request, member, sent, lambda key: self.act(member, pk, sent, key))

    def act(self, member: Member, pk: int | None, sent: Mapping[str, Any], key: str | None) -> Any:
        with changing_as(member, key) as change:
            form = self.filled(member, self.form.find(member, pk), sent)
            try:
                result = form.perform(change)
            except Conflict:
                raise
            except Refusal as refusal:
                form.refuse(refusal)
                raise faults(form) from None
        return self.answer(form, change, result)

    def filled(self, member: Member, target: Any, sent: Mapping[str, Any]) -> Any:
        """The form, valid, with its own initial values for what was not sent."""
        values = checked(sent, dict(self.takes.fields))
        form = self.form(member, target, values)
        _refuse_dropped(form, values)
        for name, field in form.fields.items():
            _say_choices(field)
            if name not in values:
                values[name] = form.get_initial_for_field(field, name)
        form.data = values
        if not form.is_valid():
            raise faults(form)
        return form

    def answer(self, form: Form, change: Change, result: Any) -> Any:
        return done(form.member, change)


class Edit(Action):
    """Answers with the row as it now is."""

    def __init__(self, form: type[Form], resource: type[Resource], wholes: Wholes) -> None:
        super().__init__(form, wholes)
        self.resource, self.answers = resource, resource.shape

    def answer(self, form: Form, change: Change, result: Any) -> Any:
        return self.resource(form.member).show([form.target])[0]


class Create(Edit):
    """Answers 201 with the row that was made."""

    status = 201

    def answer(self, form: Form, change: Change, result: Any) -> Any:
        return self.resource(form.member).show([result])[0]


class Enquiry(Action):
    """A form that changes nothing, filled in from the query string."""

    def __init__(self, form: type[Form]) -> None:
        super().__init__(form, {})

    def asked(self, request: Request, member: Member, pk: int | None = None) -> Any:
        sent = {name: value for name, value in request.query_params.items() if value}
        return self.filled(member, self.form.find(member, pk), sent)


def makes(form: type[Form]) -> Any:
    return get_type_hints(form.perform).get("return")


def _refuse_dropped(form: Form, values: Mapping[str, Any]) -> None:
    if not (dropped := [name for name in values if name not in form.fields]):
        return
    if not form.member.is_gm and form.right is not Right.VIEW:
        raise PermissionDenied(f"Only a GM can set {', '.join(dropped)}.")
    raise ValidationError(dict.fromkeys(dropped, "This field does not apply here."))


def _say_choices(field: forms.Field) -> None:
    """A caller has no menu to look at."""
    if isinstance(field, forms.ChoiceField) and not isinstance(field, RowField | RowsField):
        choices = ", ".join(choice_keys(field)).replace("%", "%%") or "none"
        field.error_messages["invalid_choice"] = f"“%(value)s” is not on offer. Choices: {choices}."
