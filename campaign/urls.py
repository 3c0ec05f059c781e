from campaign.forms import log, sides
from campaign.views.actions import Actions, action_paths

ACTIONS: Actions = {
    "sides/new/": sides.AddSide,
    "sides/<int:pk>/edit/": sides.EditSide,
    "log/<int:pk>/undo/": log.Undo,
    "log/<int:pk>/hide/": log.HideEntry,
}

urlpatterns = [
    *action_paths(ACTIONS),
]
