from django.contrib import admin
from django.urls import include, path

from motorpool.hosting import health

urlpatterns = [
    path("campaigns/<int:campaign_id>/", include("motorpool.campaign_urls")),
    path("accounts/", include("allauth.account.urls")),
    path("api/v1/", include("motorpool.api.urls")),
    path("admin/", admin.site.urls),
    path("health/", health.report, name="health"),
]
