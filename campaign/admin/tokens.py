"""Knox's page would make tokens that their user can neither see nor revoke."""

import knox.admin  # noqa: F401  (registers what is taken away here)
from django.contrib import admin
from knox.models import AuthToken

admin.site.unregister(AuthToken)
