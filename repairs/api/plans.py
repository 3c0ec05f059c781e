"""What is to come, and what came between game sessions."""

import datetime
from typing import TypedDict

from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from campaign.api import shapes
from campaign.api.actions import Enquiry
from campaign.api.calls import C, call
from campaign.api.log import event
from campaign.models import Member, Side
from repairs.forms.time import Advance
from repairs.queries import news
from repairs.queries.plan import Plan


class PlannedJob(TypedDict):
    """In words, as the workshop's page has it. `why` is why it is not moving."""

    id: int
    vehicle: int
    why: str
    technician: str
    parts: str
    chance: str
    finish: str


class ShiftShape(TypedDict):
    date: datetime.date
    job: int
    technician: int | None
    hours: int


class PlanShape(TypedDict):
    """`jobs` run by priority. `shifts` is who works on what, if every roll passes."""

    jobs: list[PlannedJob]
    shifts: list[ShiftShape]
    lacks_parts: bool


@call("GET", f"{C}sides/<int:pk>/plan/", PlanShape)
def get_plan(request: Request, member: Member, pk: int) -> PlanShape:
    """A side's repair plan: when, who, and what is in the way."""
    plan = Plan(member, get_object_or_404(Side.listed_for(member), pk=pk))
    known = {person.id: person.id for person, _ in plan.technicians}
    return {
        "jobs": [
            {
                "id": line.row.id,
                "vehicle": line.row.vehicle_id,
                "why": line.why,
                "technician": line.technician,
                "parts": line.parts,
                "chance": line.chance,
                "finish": line.finish,
            }
            for line in plan.job_lines(0, len(plan.works))
        ],
        "shifts": [
            {"date": date, "job": job.id, "technician": known.get(technician), "hours": hours}
            for date, job, technician, hours in plan.shifts
        ],
        "lacks_parts": plan.lacks_parts,
    }


class Preview(TypedDict):
    to_date: datetime.date
    coming: list[str]


class AdvanceFromToday(Advance):
    from_date = None  # type: ignore[assignment]
    stop_when_needed = None  # type: ignore[assignment]


ADVANCE = Enquiry(AdvanceFromToday)


@call("GET", f"{C}advance/preview/", Preview, query=[ADVANCE.takes])
def preview_advance(request: Request, member: Member) -> Preview:
    """What an advance would bring if every roll passed. It gives away no real roll."""
    days = ADVANCE.asked(request, member).days_asked()
    return {"to_date": member.campaign.in_days(days), "coming": news.preview(member, days)}


class SinceLastTime(TypedDict):
    repaired: list[shapes.Event]
    failed: list[shapes.Event]
    arrived: list[shapes.Event]
    recovered: list[shapes.Event]


@call("GET", f"{C}sessions/since-last-time/", SinceLastTime)
def get_since_last_time(request: Request, member: Member) -> dict[str, list[shapes.Event]]:
    """What was repaired, failed, arrived and recovered since the last game session closed."""
    told = news.since_last_time(member, news.last_sessions(member))
    return {title.lower(): [*map(event, told.get(title, ()))] for title in news.SINCE_LAST_TIME}
