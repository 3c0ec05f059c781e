from django.urls import path

from campaign.forms import log, sides
from campaign.views.actions import Actions, action_paths
from campaign.views.log import log as log_page

ACTIONS: Actions = {
    "sides/new/": sides.AddSide,
    "sides/<int:pk>/edit/": sides.EditSide,
    "log/<int:pk>/undo/": log.Undo,
    "log/<int:pk>/hide/": log.HideEntry,
}

urlpatterns = [
    path("log/", log_page, name="log"),
    *action_paths(ACTIONS),
]
