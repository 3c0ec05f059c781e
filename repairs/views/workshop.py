from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.models import Member, Side
from campaign.queries import listed
from campaign.tables import Source
from campaign.views.access import campaign_page, from_htmx, show
from campaign.views.paging import page_of
from repairs.models import Job, JobState
from repairs.queries.plan import Plan
from repairs.queries.prospects import both_dates
from repairs.queries.timeline import Timeline
from repairs.rules.model import JobKind
from repairs.rules.tables import FACILITIES, JOBS

PAGE = 100


@campaign_page()
def workshop(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, sides = member.campaign, listed(Side, member)
    side = next((side for side in sides if str(side.pk) == request.GET.get("side")), sides[0])
    plan = Plan(member, side)
    page = page_of(request, plan.works, PAGE)
    dates = [
        (vehicle.url, vehicle.name, *both_dates(repairs, campaign.date))
        for vehicle, repairs in plan.vehicles[:PAGE]
    ]
    context = {
        "sides": sides,
        "side": side,
        "plan": plan,
        "page": page,
        "jobs": plan.job_lines(page.start, page.start + PAGE),
        "first_job": plan.works[0].id if plan.works else None,
        "timeline": Timeline(plan).svg(),
        "dates": dates,
        "cancelled": _reopenable(plan),
        "facility": next(
            r for r in FACILITIES.rows(campaign.tables) if r["key"] == campaign.facility
        ),
        "stand_in": JOBS.source(campaign.tables) is Source.STAND_IN,
    }
    return show(request, member, "repairs/workshop.html", context)


def _reopenable(plan: Plan) -> list[Job]:
    """The last cancelled job of each system that is damaged and has no open one."""
    bare = {(vehicle.pk, name) for vehicle, repairs in plan.vehicles for name in repairs.unattended}
    jobs = Job.objects.filter(
        vehicle_id__in={pk for pk, _ in bare}, state=JobState.CANCELLED, kind=JobKind.REPAIR
    )
    last = {(j.vehicle_id, j.system_name): j for j in jobs.select_related("vehicle").order_by("id")}
    return [job for key, job in last.items() if key in bare]


@campaign_page()
def job(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """All that can be done with one job."""
    row = get_object_or_404(Job.visible_to(member).select_related("vehicle"), pk=pk)
    queue = Job.visible_to(member).filter(side_id=row.side_id, state=JobState.OPEN)
    context = {
        "job": row,
        "first_job": queue.order_by("priority", "number").values_list("id", flat=True).first(),
        "frame": "forms/dialog.html" if from_htmx(request) else "forms/page.html",
    }
    return show(request, member, "repairs/job.html", context)
