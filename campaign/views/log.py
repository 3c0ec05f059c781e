from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaign.forms.fields import Number
from campaign.limits import LARGEST_ID
from campaign.log import reading
from campaign.log.kinds import Topic
from campaign.models import Member
from campaign.models.log import subject_models
from campaign.prepared import prepared
from campaign.views.access import campaign_page, show

PAGE = 40
OFFERED = 500  # names in each filter; every sheet links to its own history
SUBJECTS = {"vehicle": "Any vehicle", "person": "Anyone", "battle": "Any battle"}


class LogFilter(forms.Form):
    vehicle = Number(1, LARGEST_ID, required=False)
    person = Number(1, LARGEST_ID, required=False)
    battle = Number(1, LARGEST_ID, required=False)
    topic = forms.ChoiceField(choices=Topic.choices, required=False)
    before = Number(1, LARGEST_ID, required=False)

    def page(self, member: Member) -> reading.Page:
        """A filter that makes no sense finds nothing."""
        if not self.is_valid():
            return reading.Page([], None)
        data = self.cleaned_data
        ids = {f"{name}_id": data[name] for name in SUBJECTS} | {"id__lt": data["before"]}
        return reading.history(member, PAGE, data["topic"], **{k: v for k, v in ids.items() if v})


@prepared
def _names(member: Member, *, subject: str) -> QuerySet[Any, tuple[int, str]]:
    return subject_models()[f"{subject}_id"].names_for(member)[:OFFERED]


@campaign_page()
def log(request: HttpRequest, member: Member) -> HttpResponse:
    page = LogFilter(request.GET).page(member)
    choices = {
        name: [("", anything), *_names(member, subject=name)] for name, anything in SUBJECTS.items()
    } | {"topic": [("", "Any kind"), *Topic.choices]}
    filters = [(name, options, request.GET.get(name, "")) for name, options in choices.items()]
    return show(request, member, "campaign/log.html", {"page": page, "filters": filters})
