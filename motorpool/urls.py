from django.contrib import admin
from django.urls import include, path

from campaign.views import tokens
from motorpool.hosting import health
from motorpool.views import keeping, library_spreadsheets
from motorpool.views.home import home, new_campaign, new_sample
from vehicles.views.links import shared

urlpatterns = [
    path("", home, name="home"),
    path("campaigns/new/", new_campaign, name="new_campaign"),
    path("campaigns/sample/", new_sample, name="new_sample"),
    path("campaigns/<int:campaign_id>/", include("motorpool.campaign_urls")),
    path("restore/", keeping.restore_archive, name="restore"),
    path("account/tokens/", tokens.tokens, name="tokens"),
    path("account/tokens/<slug:key>/revoke/", tokens.revoke, name="revoke-token"),
    path("api/v1/", include("motorpool.api.urls")),
    path("", include("campaign.site_urls")),
    path("shared/<slug:secret>/", shared, name="shared"),
    path("shared/<slug:secret>/<int:pk>/", shared, name="shared_sheet"),
    path("library/spreadsheets/", library_spreadsheets.page, name="library_spreadsheets"),
    path("library/spreadsheets/<slug:kind>.<slug:extension>", library_spreadsheets.download),
    path("library/", include("motorpool.views.library")),
    path("admin/", admin.site.urls),
    path("health/", health.report, name="health"),
]
