"""The Celery app, for `celery -A motorpool worker` and `beat` and for `motorpool serve`."""

import os
import sys

from celery import Celery
from celery.signals import setup_logging

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "motorpool.settings")

# Celery puts the current folder first on the path, where a stray file would shadow a library.
_path = sys.path.copy()
app = Celery("motorpool")
sys.path[:] = _path

app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@setup_logging.connect
def keep_djangos_logging(**options: object) -> None:
    """With anything connected here, Celery leaves the log's level and format alone."""
