"""Everything under /campaigns/<id>/."""

from django.urls import include, path

import campaign.urls
import combat.urls
import repairs.urls
import vehicles.urls
from campaign.views.actions import Actions, action_paths
from motorpool.forms.campaigns import EditCampaign
from motorpool.forms.keeping import DeleteCampaign
from motorpool.forms.news import RemoveWebhook, SendTestMessage, SetWebhook
from motorpool.views import keeping, news
from motorpool.views.dashboard import dashboard, settings

ACTIONS: Actions = {
    "edit/": EditCampaign,
    "delete/": DeleteCampaign,
    "sides/<int:pk>/webhook/": SetWebhook,
    "sides/<int:pk>/webhook/test/": SendTestMessage,
    "sides/<int:pk>/webhook/remove/": RemoveWebhook,
}

APPS = (combat.urls, vehicles.urls, repairs.urls, campaign.urls)

# The site has a form for each of these, and the API a call.
ALL_ACTIONS: Actions = {**ACTIONS, **{k: v for app in APPS for k, v in app.ACTIONS.items()}}

urlpatterns = [
    path("", dashboard, name="dashboard"),
    path("settings/", settings, name="settings"),
    *(path("", include(app)) for app in APPS),
    path("archive/", keeping.archive, name="archive"),
    path("archive/download/", keeping.download, name="download_archive"),
    path("bring-back/", keeping.bring_back, name="bring_back"),
    path("news/", news.news, name="news"),
    *action_paths(ACTIONS),
]
