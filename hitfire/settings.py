"""Django's settings. docs/hosting.md lists the environment variables that they read."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from hitfire import __version__, environment

DATA = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA)
DATABASE_URL = environment.url("DATABASE_URL", "postgres", "postgresql")
REDIS_URL = environment.redis_url()
REDIS_OPTIONS: dict[str, Any] = {
    "socket_timeout": 1,
    "socket_connect_timeout": 1,
    "socket_keepalive": True,
}
# The longest wait for one statement, or for a lock.
DATABASE_SECONDS = environment.number("HITFIRE_DATABASE_SECONDS", 30)
# The address in links and QR codes.
PUBLIC_URL = environment.url("HITFIRE_URL", "http", "https").rstrip("/")
LEASE_SECONDS = environment.number("HITFIRE_LEASE_SECONDS", 30)
REQUESTS_PER_MINUTE = int(environment.number("HITFIRE_REQUESTS_PER_MINUTE", 20_000))
LADDER = environment.choice("HITFIRE_LADDER", "on", "off") == "on"
# Where webhooks may go besides public addresses.
WEBHOOK_NETWORKS = environment.networks("HITFIRE_WEBHOOK_NETWORKS")
globals().update(_mail_server := environment.mail_server())
SENDS_EMAIL = bool(_mail_server)
EMAILS_PER_HOUR = max(1, int(environment.number("HITFIRE_EMAILS_PER_HOUR", 1000)))
EMAIL_TIMEOUT = 15

DEBUG = False
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
if PUBLIC_URL.startswith("https://"):
    ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname or "", "localhost", "127.0.0.1"]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # A laptop in a hall is reached under whatever name or address the Wi-Fi gives it.
    ALLOWED_HOSTS = ["*"]
    # Browsers refuse this header on plain HTTP, and say so on every page.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

DATABASES: dict[str, Any]
if DATABASE_URL:
    DATABASES = {
        "default": {
            **dj_database_url.parse(DATABASE_URL, conn_max_age=None, conn_health_checks=True),
            "ENGINE": "hitfire.postgres",
        }
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA / "hitfire.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A transaction takes the write lock at once, and so waits rather than fails.
                "transaction_mode": "IMMEDIATE",
                "timeout": DATABASE_SECONDS,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
            },
        }
    }
# Keeps two installs apart on one Redis.
REDIS_PREFIX = f"hitfire:{Path(DATABASES['default']['NAME']).name}:"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "launcher",
    "tournaments.accounts",
    "tournaments.audit",
    "tournaments.authors",
    "tournaments.botplay",
    "tournaments.bots",
    "tournaments.competitions",
    "tournaments.counters",
    "tournaments.core",
    "tournaments.feeds",
    "tournaments.venues",
    "tournaments.keyring",
    "tournaments.ladder",
    "tournaments.ledger",
    "tournaments.members",
    "tournaments.phones",
    "tournaments.matches",
    "tournaments.operated",
    "tournaments.outbox",
    "tournaments.privacy",
    "tournaments.receipts",
    "tournaments.sheet",
    "tournaments.staff",
    "hitfire.web",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "hitfire.web.languages.visitors_language",
    "hitfire.web.middleware.throttle",
    "hitfire.web.middleware.browser_copies",
    "hitfire.web.once.first_answers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
    "hitfire.web.middleware.SteadyReads",
]

_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    "default": {"BACKEND": _MEMORY},
    "rates": {"BACKEND": _MEMORY, "LOCATION": "rates", "OPTIONS": {"MAX_ENTRIES": 100_000}},
}

ROOT_URLCONF = "hitfire.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LANGUAGE_CODE = "en"
# A host's own catalogs come first. docs/translating.md says how to make one.
LOCALE_PATHS = [DATA / "locale", Path(__file__).parent / "locale"]
LANGUAGES = environment.languages(LOCALE_PATHS)
TIME_ZONE = "UTC"

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "account"
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
# Locking an address alone would shut out a whole hall, and a name alone would let anybody do so.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_VERBOSE = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_USERNAME_CALLABLE = "hitfire.web.accounts.lockout.username"
AXES_LOCKOUT_CALLABLE = "hitfire.web.accounts.lockout.respond"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "hitfire.web.once",
                "hitfire.web.templatetags.languages",
            ],
            "context_processors": [
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "django.template.context_processors.request",
            ],
        },
    }
]

STATIC_URL = "/static/"
# Files are served from the installed packages, so that there is no step to collect them.
WHITENOISE_USE_FINDERS = True

CELERY: dict[str, Any] = {
    "broker_url": REDIS_URL or "embedded",
    "broker_transport": None if REDIS_URL else "workers.broker:Transport",
    "broker_transport_options": {
        "global_keyprefix": REDIS_PREFIX,
        "max_retries": 0,
        **REDIS_OPTIONS,
    },
    "broker_connection_retry_on_startup": True,
    "broker_connection_max_retries": None,
    "task_ignore_result": True,
    # No task of ours is acknowledged late, so this only stops a warning at each lost connection.
    "worker_cancel_long_running_tasks_on_connection_loss": True,
    "worker_enable_remote_control": False,
    "worker_hijack_root_logger": False,
    "worker_prefetch_multiplier": 1,
    "worker_redirect_stdouts": False,
}

# The largest request of all, an import. tournaments/sizes.py has each route's own limit.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 1024 * 1024
BUILD_SANDBOX_AHEAD = environment.choice("HITFIRE_SANDBOX", "ahead", "on-demand") == "ahead"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "api.authentication.BearerToken",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PARSER_CLASSES": ["api.parsers.StrictJSON"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "EXCEPTION_HANDLER": "api.errors.handle",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    "URL_FORMAT_OVERRIDE": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Hitfire",
    "DESCRIPTION": "Tournaments for UNO Attack and UNO Blast.",
    "VERSION": __version__,
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "POSTPROCESSING_HOOKS": ["api.schema.add_errors"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {
            "()": "pythonjsonlogger.json.JsonFormatter",
            "fmt": "%(levelname)s %(name)s %(process)s %(message)s",
            "rename_fields": {"levelname": "level", "name": "logger"},
            "timestamp": True,
        },
    },
    "filters": {"outages": {"()": "tournaments.outages.LogFilter"}},
    "handlers": {
        "stderr": {
            "filters": ["outages"],
            "class": "tournaments.keys.LogHandler",
            "formatter": environment.choice("HITFIRE_LOG_FORMAT", "plain", "json"),
        }
    },
    "root": {
        "handlers": ["stderr"],
        "level": environment.choice("HITFIRE_LOG_LEVEL", "warning", "info", "error").upper(),
    },
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # These would log each socket's address, and with it the key of a private link.
        "uvicorn": {"level": "WARNING"},
        "websockets": {"level": "WARNING"},
    },
}
