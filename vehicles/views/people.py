from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.log import reading
from campaign.models import Member
from campaign.rights import Right
from campaign.views.access import campaign_page, show
from campaign.views.paging import page_of
from vehicles.models import Person
from vehicles.queries.people import person_lines, person_rows
from vehicles.views.roster import search_term
from vehicles.views.sheet import HISTORY

PAGE = 100
GROUPS: dict[str, tuple[str, dict[str, object]]] = {
    "": ("Everyone", {}),
    "technicians": ("Technicians", {"repair_skill__isnull": False, "dead": False}),
    "wounded": ("The wounded", {"back_on__isnull": False}),
    "dead": ("The dead", {"dead": True}),
}


@campaign_page()
def people(request: HttpRequest, member: Member) -> HttpResponse:
    term, who = search_term(request), request.GET.get("who", "")
    _, where = GROUPS.get(who, GROUPS[""])
    found = Person.listed_for(member).filter(unnamed=False, name__icontains=term, **where)
    page = page_of(request, person_rows(found.order_by("side_id", "dead", "name", "id")), PAGE)
    context = {
        "page": page,
        "people": person_lines(member, page.items),
        "who": who,
        "groups": [(key, label) for key, (label, _) in GROUPS.items()],
        "filtered": bool(term or where),
    }
    return show(request, member, "vehicles/people.html", context)


@campaign_page()
def person(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    found = Person.listed_for(member).filter(pk=pk)
    row = get_object_or_404(found)
    context = {
        "person": row,
        "line": person_lines(member, person_rows(found))[0],
        "aboard": row.is_aboard(member.campaign.date),
        "history": reading.history(member, HISTORY, person_id=pk),
        "may_edit": member.may(Right.ANNOTATE, row),
    }
    return show(request, member, "vehicles/person.html", context)
