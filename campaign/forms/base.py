"""A form for each action. The site and the API both fill it in, so each rule is checked once."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Generic, TypeVar, cast

from django import forms
from django.db.models import QuerySet
from django.http import Http404

from campaign.actions.editing import edit
from campaign.errors import Refusal
from campaign.forms.fields import RowField, RowsField
from campaign.log.change import Change
from campaign.models import Member, Recorded
from campaign.prepared import prepared
from campaign.rights import Right

Target = TypeVar("Target")
Edited = TypeVar("Edited", bound=Recorded)


class ActionForm(forms.Form, Generic[Target]):
    """Subclasses declare fields and `perform`. Their docstring describes the call in the API."""

    initial: dict[str, Any]
    title: str  # may mention {target}
    submit = "Save"
    explanation = ""
    danger = False
    right: ClassVar[Right] = Right.RUN
    model: ClassVar[Any] = None  # of the target, whose id is in the address
    site_only: ClassVar[tuple[str, ...]] = ()  # fields that the API leaves out
    shows_working: ClassVar[bool] = False  # afterwards, tell the GM every event and not the first
    page: ClassVar[str] = "forms/action.html"

    def __init__(
        self, member: Member, target: Target, data: Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        super().__init__(data, label_suffix="", **options)
        self.member, self.campaign, self.target = member, member.campaign, target
        for field in self.fields.values():
            if isinstance(field, RowField | RowsField):
                field.bind(member)
        self.prepare()

    @classmethod
    def targets(cls, member: Member) -> QuerySet[Any]:
        return cast(QuerySet[Any], cls.model.listed_for(member))

    @classmethod
    def find(cls, member: Member, pk: int | None) -> Any:
        """The target, if the member may see it (else 404) and act on it (else 403)."""
        target = member.campaign
        if cls.model:
            # A game row's filter depends on ids alone. An invitation's also depends on the time.
            find = _prepared_target if issubclass(cls.model, Recorded) else _target
            if not (found := list(find(member, pk or 0, form=cls))):
                raise Http404
            [target] = found
        member.require(cls.right, target)
        return target

    def prepare(self) -> None:
        """Fit choices and initial values to the target."""

    def perform(self, change: Change) -> object:
        """Call the action. Returns the row that it made, if any."""
        raise NotImplementedError

    def destination(self, result: Any) -> str | None:
        """The page to go to afterwards, if not the one the user was on."""
        return None

    @property
    def heading(self) -> str:
        return self.title.format(target=self.target)

    def edits(self, *names: str) -> None:
        """Start these fields at the target's values, and note which of them the user changes."""
        self.edited = names
        for name in names:
            # A caller that does not say what it saw is compared with what is there now.
            seen = not self.is_bound or f"initial-{name}" in self.data
            self.fields[name].show_hidden_initial = seen
            self.initial[name] = cast(Recorded, self.target).serializable_value(name)

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name in self.edited}

    def offer(self, name: str, choices: Iterable[tuple[Any, Any]]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = list(choices)

    def narrow(self, name: str, *conditions: Any, **where: Any) -> None:
        field = cast(RowField, self.fields[name])
        assert field.queryset is not None
        field.queryset = field.queryset.filter(*conditions, **where)

    def order(self, name: str, *keys: Any) -> None:
        field = cast(RowField, self.fields[name])
        assert field.queryset is not None
        field.queryset = field.queryset.order_by(*keys)

    def label_rows(self, name: str, label: Callable[[Any], str]) -> None:
        vars(self.fields[name])["label_from_instance"] = label

    def drop(self, *names: str) -> None:
        for name in names:
            del self.fields[name]

    def refuse(self, refusal: Refusal) -> None:
        self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)


def _target(member: Member, pk: int, *, form: type[ActionForm[Any]]) -> QuerySet[Any]:
    return form.targets(member).filter(pk=pk)


_prepared_target = prepared(_target)


class EditForm(ActionForm[Edited]):
    """Saves only what the user changed, so that a form left open undoes nobody else's work."""

    title = "Edit {target}"

    def __init__(self, member: Member, target: Edited, *args: Any, **options: Any) -> None:
        super().__init__(member, target, *args, **options)
        self.edits(*self.fields)

    def perform(self, change: Change) -> object:
        edit(change, self.target, self.changes)
        return None
