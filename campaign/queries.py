"""The commonest reads, prepared."""

from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.http import Http404

from campaign.log.recorder import batches
from campaign.models import InCampaign, Member
from campaign.prepared import prepared

Row = TypeVar("Row", bound=InCampaign)


@prepared
def _listed(member: Member, *ids: int, model: Any, by: tuple[str, ...]) -> QuerySet[Any]:
    rows: QuerySet[Any] = model.listed_for(member)
    return rows.filter(**dict(zip(by, ids, strict=True)))


def listed(model: type[Row], member: Member, **ids: int) -> list[Row]:
    return _listed(member, *ids.values(), model=model, by=tuple(ids))


def listed_or_404(model: type[Row], member: Member, pk: int) -> Row:
    for row in listed(model, member, pk=pk):
        return row
    raise Http404


@prepared
def _with_ids(ids: Collection[int], *, model: Any) -> QuerySet[Any]:
    rows: QuerySet[Any] = model.objects.filter(pk__in=ids)
    return rows.order_by("id")


def by_id(model: type[Row], ids: Iterable[int]) -> dict[int, Row]:
    """For actions, which have already decided who may act on what."""
    return {row.pk: row for batch in batches(sorted(ids)) for row in _with_ids(batch, model=model)}
