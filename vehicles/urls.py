from django.urls import path

from campaign.views.actions import Actions, action_paths
from vehicles.forms import people, vehicles
from vehicles.forms.links import MakeLink, RevokeLink
from vehicles.views.links import link, links
from vehicles.views.people import people as people_page
from vehicles.views.people import person
from vehicles.views.roster import roster
from vehicles.views.sheet import record_sheets, sheet

ACTIONS: Actions = {
    "vehicles/new/": vehicles.AddVehicle,
    "vehicles/<int:pk>/copy/": vehicles.CopyVehicle,
    "vehicles/<int:pk>/fill-seats/": vehicles.FillSeats,
    "vehicles/<int:pk>/seats/": people.SeatSomeone,
    "people/new/": people.AddPerson,
    "people/<int:pk>/seat/": people.SeatPerson,
    "people/<int:pk>/aboard/": people.SetAboard,
    "people/<int:pk>/health/": people.SetHealth,
    "links/new/": MakeLink,
    "links/<int:pk>/revoke/": RevokeLink,
}

urlpatterns = [
    path("vehicles/", roster, name="roster"),
    path("vehicles/<int:pk>/", sheet, name="sheet"),
    path("vehicles/print/", record_sheets, name="record_sheets"),
    path("vehicles/<int:pk>/print/", record_sheets, name="record_sheet"),
    path("people/", people_page, name="people"),
    path("people/<int:pk>/", person, name="person"),
    path("links/", links, name="links"),
    path("links/<int:pk>/", link, name="link"),
    *action_paths(ACTIONS),
]
