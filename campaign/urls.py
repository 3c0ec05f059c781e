from django.urls import path

from campaign.forms import log, members, sides
from campaign.views import members as member_pages
from campaign.views.actions import Actions, action_paths
from campaign.views.log import log as log_page

ACTIONS: Actions = {
    "sides/new/": sides.AddSide,
    "sides/<int:pk>/edit/": sides.EditSide,
    "log/<int:pk>/undo/": log.Undo,
    "log/<int:pk>/hide/": log.HideEntry,
    "invitations/new/": members.Invite,
    "invitations/<int:pk>/withdraw/": members.WithdrawInvitation,
    "members/<int:pk>/edit/": members.EditMember,
    "members/<int:pk>/remove/": members.RemoveMember,
    "members/<int:pk>/hand-on/": members.HandOn,
    "leave/": members.Leave,
}

urlpatterns = [
    path("log/", log_page, name="log"),
    path("members/", member_pages.members, name="members"),
    path("invitations/<int:pk>/", member_pages.invitation, name="invitation"),
    path("view-as/", member_pages.view_as, name="view_as"),
    *action_paths(ACTIONS),
]
