"""A kind of row that can be listed and read, and that a create answers with."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

import django_filters
from django import forms
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from campaign.api.calls import C, Call
from campaign.api.errors import faults
from campaign.api.serializers import serializer_for
from campaign.api.shapes import page_of
from campaign.forms.fields import Number
from campaign.limits import LARGEST_ID
from campaign.models import Member
from campaign.rights import Right

PAGE = 100
LARGEST_PAGE = 500


class Paging(forms.Form):
    cursor = Number(1, LARGEST_ID, required=False, help_text="As given in `next`.")
    page_size = Number(1, LARGEST_PAGE, required=False, initial=PAGE)


class Filters(django_filters.FilterSet):  # type: ignore[misc]
    """A list's query parameters. Its `request` is the member who asks."""

    class Meta:
        form = Paging

    @classmethod
    def parameters(cls) -> list[Any]:
        own = {name: one.field for name, one in cls.base_filters.items()}
        return [serializer_for(cls.__name__, own | Paging.base_fields)]

    @classmethod
    def read(cls, request: Request, rows: QuerySet[Any], asker: Any) -> tuple[Any, int, int]:
        """The rows that were asked for, the cursor (0 at the start) and the page's size."""
        filters = cls(request.query_params, rows, request=asker)
        if not filters.is_valid():
            raise faults(filters.form)
        asked = filters.form.cleaned_data
        size = asked.pop("page_size") or PAGE
        cursor = asked.pop("cursor") or 0
        return filters.qs, cursor, size


class ById(django_filters.Filter):  # type: ignore[misc]
    """The id of a hidden row finds nothing, as that of a missing one does."""

    field_class = Number

    def __init__(self, model: Any, column: str) -> None:
        super().__init__(column, low=1, high=LARGEST_ID, label=f"A {model._meta.verbose_name}'s id")
        self.kind = model

    def filter(self, rows: QuerySet[Any], pk: int | None) -> QuerySet[Any]:
        if pk is None:
            return rows
        seen = self.kind.visible_to(self.parent.request).filter(pk=pk).exists()
        return rows.filter(**{self.field_name: pk}) if seen else rows.none()


class OneOf(django_filters.Filter):  # type: ignore[misc]
    field_class = forms.ChoiceField


class Holding(django_filters.CharFilter):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(lookup_expr="icontains", max_length=100, label="Part of the name")


def page(request: Request, results: Sequence[Any], cursor: int | None) -> dict[str, Any]:
    following = cursor and replace_query_param(request.build_absolute_uri(), "cursor", cursor)
    return {"next": following, "results": results}


def by_id(rows: QuerySet[Any], cursor: int, size: int) -> tuple[list[Any], int | None]:
    """One page of rows, oldest first, and the cursor of the next."""
    found = list(rows.filter(pk__gt=cursor).order_by("pk")[: size + 1])
    return found[:size], found[size - 1].pk if len(found) > size else None


class Resource:
    """Subclasses say how rows are shown. Their docstring describes the list."""

    model: ClassVar[Any]
    route: ClassVar[str]
    noun: ClassVar[str] = ""  # if not the model's
    shape: ClassVar[Any]
    filters: ClassVar[type[Filters]] = Filters
    right: ClassVar[Right] = Right.VIEW
    gives_access: ClassVar[bool] = False  # so a read-only token may not see it

    def __init__(self, member: Member) -> None:
        self.member, self.campaign = member, member.campaign

    def rows(self) -> QuerySet[Any]:
        rows: QuerySet[Any] = self.model.listed_for(self.member)
        return rows

    def listed(self) -> QuerySet[Any]:
        return self.rows()

    def show(self, rows: Sequence[Any]) -> Sequence[Any]:
        """In a fixed number of queries."""
        raise NotImplementedError

    def seen(self, model: Any, ids: Any) -> dict[int | None, int]:
        """Those of the ids that the member may know of, so that `.get(id)` is None for the rest."""
        ids = set(ids) - {None}
        if ids and not self.member.is_gm:
            ids = model.visible_to(self.member).filter(pk__in=ids).values_list("pk", flat=True)
        return {pk: pk for pk in ids}

    @classmethod
    def calls(cls) -> Iterator[Call]:
        def list_rows(request: Request, member: Member) -> dict[str, Any]:
            resource = cls(member)
            rows, cursor = by_id(*cls.filters.read(request, resource.listed(), member))
            return page(request, resource.show(rows), cursor)

        def get_row(request: Request, member: Member, pk: int) -> Any:
            resource = cls(member)
            return resource.show([get_object_or_404(resource.rows(), pk=pk)])[0]

        route, noun = f"{C}{cls.route}/", cls.noun or str(cls.model._meta.verbose_name)
        get = partial(Call, "GET", right=cls.right, view={"gives_access": cls.gives_access})
        listing: dict[str, Any] = {
            "name": f"list_{cls.route.replace('/', '_')}",
            "about": cls.__doc__ or "",
        }
        yield get(route, list_rows, page_of(cls.shape), query=cls.filters.parameters(), **listing)
        name = f"get_{noun.replace(' ', '_')}"
        yield get(f"{route}<int:pk>/", get_row, cls.shape, name=name, about=f"One {noun}.")
