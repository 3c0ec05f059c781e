"""Apart from `admin`, whose modules register with the site as they are imported."""

from typing import Any

from django.contrib import admin
from django.contrib.admin import apps
from django.contrib.admin.views.autocomplete import AutocompleteJsonView
from django.http import HttpRequest, HttpResponse


class _Autocomplete(AutocompleteJsonView):
    """Every campaign has a Ground Car and a party, so a choice says whose it is."""

    def serialize_result(self, obj: Any, to_field_name: str) -> dict[str, str]:
        label = getattr(self.model_admin, "label", str)
        return {"id": str(obj.pk), "text": label(obj)}


class Site(admin.AdminSite):
    site_header = site_title = "Motorpool admin"
    index_title = "Data entry"
    enable_nav_sidebar = False  # a design's row needs the width

    def autocomplete_view(self, request: HttpRequest) -> HttpResponse:
        return _Autocomplete.as_view(admin_site=self)(request)  # type: ignore[return-value]


class Config(apps.AdminConfig):
    default_site = "motorpool.admin_site.Site"
