from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaign.forms.fields import Number
from campaign.log import reading
from campaign.log.kinds import KINDS, Topic
from campaign.models import Event, Member
from campaign.models.log import subject_models
from campaign.views.access import campaign_page, show

PAGE = 40
OFFERED = 500  # names in each filter; every sheet links to its own history
LARGEST_ID = 2**63 - 1
SUBJECTS = {"vehicle": "Any vehicle", "person": "Anyone", "battle": "Any battle"}


class LogFilter(forms.Form):
    vehicle = Number(1, LARGEST_ID, required=False)
    person = Number(1, LARGEST_ID, required=False)
    battle = Number(1, LARGEST_ID, required=False)
    topic = forms.ChoiceField(choices=Topic.choices, required=False)
    before = Number(1, LARGEST_ID, required=False)

    def narrow(self, events: QuerySet[Event]) -> QuerySet[Event]:
        """A filter that makes no sense finds nothing."""
        if not self.is_valid():
            return events.none()
        data = self.cleaned_data
        where = {f"{name}_id": data[name] for name in SUBJECTS if data[name]}
        if data["topic"]:
            where["kind__in"] = [key for key, kind in KINDS.items() if kind.topic == data["topic"]]
        if data["before"]:
            where["id__lt"] = data["before"]
        return events.filter(**where)


@campaign_page()
def log(request: HttpRequest, member: Member) -> HttpResponse:
    page = reading.newest(LogFilter(request.GET).narrow(Event.visible_to(member)), PAGE)
    choices = {
        name: [("", anything), *subject_models()[f"{name}_id"].names_for(member)[:OFFERED]]
        for name, anything in SUBJECTS.items()
    } | {"topic": [("", "Any kind"), *Topic.choices]}
    filters = [(name, options, request.GET.get(name, "")) for name, options in choices.items()]
    return show(request, member, "campaign/log.html", {"page": page, "filters": filters})
