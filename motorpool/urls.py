from django.contrib import admin
from django.urls import include, path

from motorpool.hosting import health

urlpatterns = [
    path("accounts/", include("allauth.account.urls")),
    path("admin/", admin.site.urls),
    path("health/", health.report, name="health"),
]
