from campaign.views.actions import Actions, action_paths
from vehicles.forms import people, vehicles

ACTIONS: Actions = {
    "vehicles/new/": vehicles.AddVehicle,
    "vehicles/<int:pk>/copy/": vehicles.CopyVehicle,
    "vehicles/<int:pk>/fill-seats/": vehicles.FillSeats,
    "vehicles/<int:pk>/seats/": people.SeatSomeone,
    "people/new/": people.AddPerson,
    "people/<int:pk>/seat/": people.SeatPerson,
    "people/<int:pk>/aboard/": people.SetAboard,
    "people/<int:pk>/health/": people.SetHealth,
}

urlpatterns = [
    *action_paths(ACTIONS),
]
