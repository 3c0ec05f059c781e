"""The site's own settings, plus the view that does nothing."""

from motorpool.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
ALLOWED_HOSTS = ["testserver"]
API_RATE = "1000000/s"
WEBHOOK_ORIGINS = ["http://127.0.0.1"]
