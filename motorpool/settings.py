"""Settings, all taken from the environment. docs/hosting.md lists the variables."""

from pathlib import Path

import django_stubs_ext
import environ
import platformdirs
from csp.constants import NONE, SELF

django_stubs_ext.monkeypatch()

env = environ.Env()
BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(env.str("MOTORPOOL_DATA", platformdirs.user_data_dir("motorpool")))
DATA_DIR.mkdir(parents=True, exist_ok=True)

SITE_URL: str = env.str("MOTORPOOL_URL", "http://127.0.0.1:8000").rstrip("/")
SECRET_KEY = env.str("MOTORPOOL_SECRET_KEY")
DEBUG = env.bool("MOTORPOOL_DEBUG", False)
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]

INSTALLED_APPS = [
    "campaign",
    "vehicles",
    "repairs",
    "combat",
    "motorpool",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

ROOT_URLCONF = "motorpool.urls"
WSGI_APPLICATION = "motorpool.wsgi.application"

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "motorpool.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Taking the write lock up front makes writers queue instead of failing.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["campaign.templatetags.site"],
        },
    }
]
FORM_RENDERER = "campaign.forms.rendering.Themed"

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

USE_I18N = False
TIME_ZONE = env.str("MOTORPOOL_TIME_ZONE", "UTC")
DATE_FORMAT = "j F Y"
DATETIME_FORMAT = "j M Y, H:i T"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

AUTH_USER_MODEL = "campaign.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
