"""The settings that depend on where the site runs. docs/hosting.md lists the variables."""

import os
import re
import socket
import zoneinfo
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from motorpool.hosting import data, guards


def variable(name: str, default: str = "", like: str = ".*", example: str = "") -> str:
    """An empty variable counts as unset, which is how compose files pass one on."""
    value = os.environ.get(name)
    if value and not re.fullmatch(like, value, re.IGNORECASE | re.DOTALL):
        raise ImproperlyConfigured(f"{name} must be like {example}, or be unset.")
    return value or default


def allowed_hosts(site_urls: list[str]) -> list[str]:
    names = [urlsplit(url).hostname or "" for url in site_urls]
    machine = socket.gethostname()
    names += ["127.0.0.1", "::1", "localhost", machine, f"{machine}.local"]
    return [f"[{name}]" if ":" in name else name for name in dict.fromkeys(names)]


def database(url: str) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data.prepare() / data.DATABASE,
            "OPTIONS": {
                # Taking the write lock up front makes writers queue instead of failing.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    config: dict[str, Any] = Env.db_url_config(url)
    config.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    # A kept connection is tried before each request, so that it outlives a restart of the server.
    return config | {"CONN_HEALTH_CHECKS": True}


def time_zone(name: str) -> str:
    try:
        return zoneinfo.ZoneInfo(name).key
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        message = f"MOTORPOOL_TIME_ZONE must be like Europe/London, not {name!r}."
        raise ImproperlyConfigured(message) from None


DEBUG = variable("MOTORPOOL_DEBUG").lower() in Env.BOOLEAN_TRUE_STRINGS
SECRET_KEY = variable("MOTORPOOL_SECRET_KEY") or data.secret_key()
OPEN_SIGNUP = variable("MOTORPOOL_OPEN_SIGNUP").lower() in Env.BOOLEAN_TRUE_STRINGS
TIME_ZONE = time_zone(variable("MOTORPOOL_TIME_ZONE", "UTC"))

SITE_URL = variable(
    "MOTORPOOL_URL",
    data.addresses()[0],
    like=r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?/?",
    example="https://motorpool.example.org with no path",
)
SITE_URL = SITE_URL.rstrip("/").lower()
ALLOWED_HOSTS = allowed_hosts([SITE_URL, *data.addresses()])
CSRF_TRUSTED_ORIGINS = [SITE_URL]

# Motorpool speaks plain HTTP, so an https address means that a proxy stands in front of it.
HTTPS = SITE_URL.startswith("https:")
PROXIES = int(variable("MOTORPOOL_PROXIES", "1" if HTTPS else "0", like=r"\d+", example="1"))
ALLAUTH_TRUSTED_PROXY_COUNT = PROXIES
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if HTTPS else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_SSL_HOST = SITE_URL.partition("://")[2]
SECURE_REDIRECT_EXEMPT = [r"^health/$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
# Over plain HTTP browsers ignore this header, and log an error on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
# HSTS for subdomains, and its preload list, would bind sites that are not ours.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# The limit for each address is in guards.body_limit.
DATA_UPLOAD_MAX_MEMORY_SIZE = guards.ARCHIVE + guards.FORM_AROUND_ARCHIVE

DATABASE_URL = variable(
    "DATABASE_URL", like="postgres(ql)?://.+", example="postgres://user:password@host/motorpool"
)
DATABASES = {"default": database(DATABASE_URL) | {"CONN_MAX_AGE": None}}
# Not Redis: log-in limits are kept here, and log-in must work while Redis is down.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "motorpool_cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

REDIS_URL = variable("REDIS_URL", like=r"redis(s|\+socket)?://.+", example="redis://host:6379/0")
CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float] = (
    {"socket_timeout": 10, "socket_connect_timeout": 5} if REDIS_URL else {"polling_interval": 0.1}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BEAT_SCHEDULER = "motorpool.hosting.beat:Metronome"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = bool(REDIS_URL)

EMAIL_URL = variable(
    "EMAIL_URL",
    like=r"(smtp|smtp\+tls|smtp\+ssl|consolemail|filemail)://.*",
    example="smtp+tls://user:password@host:587",
)
MAIL_ENABLED = bool(EMAIL_URL)
vars().update(Env.email_url_config(EMAIL_URL or "dummymail://"))
EMAIL_TIMEOUT = 5
DEFAULT_FROM_EMAIL = variable("MOTORPOOL_MAIL_FROM", f"Motorpool <motorpool@{ALLOWED_HOSTS[0]}>")

WEBHOOK_ORIGINS = (
    variable(
        "MOTORPOOL_WEBHOOK_ORIGINS",
        like=r"(https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?(,|$))+",
        example="https://chat.example.org,http://10.0.0.5:3000 with no paths",
    )
    .replace(",", " ")
    .split()
)

LOG_LEVEL = variable(
    "MOTORPOOL_LOG_LEVEL", "warning", like="debug|info|warning|error", example="info"
)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": LOG_LEVEL.upper()},
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        # Neither a 404 nor a request that waits for a thread is a fault.
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        # Its lines hold webhooks' addresses, which are secrets.
        "urllib3": {"level": "CRITICAL"},
    },
}
