from django.urls import path, re_path

from campaign.api.calls import paths
from motorpool.api import views
from motorpool.api.calls import calls

urlpatterns = [
    *paths(calls()),
    path("schema/", views.schema, name="api-schema"),
    path("docs/", views.docs, name="api-docs"),
    re_path("", views.no_such_call),
]
