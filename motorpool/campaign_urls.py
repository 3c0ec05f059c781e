"""Everything under /campaigns/<id>/."""

from django.urls import include, path

import campaign.urls
import combat.urls
import repairs.urls
import vehicles.urls
from campaign.views.actions import Actions, action_paths
from motorpool.forms.campaigns import EditCampaign
from motorpool.views.dashboard import dashboard, settings

ACTIONS: Actions = {
    "edit/": EditCampaign,
}

APPS = (combat.urls, vehicles.urls, repairs.urls, campaign.urls)

# The site has a form for each of these, and the API a call.
ALL_ACTIONS: Actions = {**ACTIONS, **{k: v for app in APPS for k, v in app.ACTIONS.items()}}

urlpatterns = [
    path("", dashboard, name="dashboard"),
    path("settings/", settings, name="settings"),
    *(path("", include(app)) for app in APPS),
    *action_paths(ACTIONS),
]
