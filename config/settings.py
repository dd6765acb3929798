"""Django's settings, from the environment. `docs/operations.md` lists the variables."""

from importlib.metadata import version
from pathlib import Path
from urllib.parse import unquote, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from apps.core.embedded import folder
from engine.levels import MASTER_TIME_MS
from engine.records.limits import MAX_BYTES as MAX_RECORD_BYTES

env = environ.Env()

DATA_DIR = (
    Path(env.str("OPENFOUR_DATA", "") or platformdirs.user_data_path("openfour")).expanduser().resolve()
)
SECRET_KEY = env.str("OPENFOUR_SECRET_KEY", "") or folder.load_secret_key(DATA_DIR)
DEBUG = False


def _read_list(name: str) -> list[str]:
    return str(env.str(name, "")).replace(",", " ").split()


def _read_switch(name: str) -> bool:
    value = str(env.str(name, "")).strip().lower() or "on"
    if value not in ("on", "off"):
        raise ImproperlyConfigured(f"{name} is on or off, not {value!r}.")
    return value == "on"


PUBLIC_URL = env.str("OPENFOUR_URL", "").strip().rstrip("/")
_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and (_public.scheme not in ("http", "https") or not _public.hostname or _public.path):
    raise ImproperlyConfigured("OPENFOUR_URL is a scheme and a host, such as https://gomoku.example.")
# With no names given, `web` allows loopback's on loopback, and any name on another address.
ALLOWED_HOSTS = _read_list("OPENFOUR_ALLOWED_HOSTS") + ([_public.hostname] if PUBLIC_URL else [])
TRUSTED_PROXIES = _read_list("OPENFOUR_TRUSTED_PROXIES")
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"
SESSION_COOKIE_AGE = 12 * 3600

SOCIAL_AUTH_GOOGLE_KEY = env.str("OPENFOUR_GOOGLE_CLIENT_ID", "").strip()
SOCIAL_AUTH_GOOGLE_SECRET = env.str("OPENFOUR_GOOGLE_CLIENT_SECRET", "").strip()
SOCIAL_AUTH_GOOGLE_OIDC_ENDPOINT = (
    env.str("OPENFOUR_GOOGLE_ISSUER", "").rstrip("/") or "https://accounts.google.com"
)
GOOGLE_APP_IDS = _read_list("OPENFOUR_GOOGLE_APP_IDS")
RETURN_URLS = _read_list("OPENFOUR_RETURN_URLS")

RATE_LIMITS = _read_switch("OPENFOUR_RATE_LIMITS")
CLIENT = _read_switch("OPENFOUR_CLIENT")

# The clock process takes a turn that is owed much longer than this for lost, and asks for it again.
_master_ms = env.str("OPENFOUR_MASTER_MS", "").strip() or str(MASTER_TIME_MS)
if not (_master_ms.isdecimal() and 20 <= (MASTER_MS := int(_master_ms)) <= 2500):
    raise ImproperlyConfigured(f"OPENFOUR_MASTER_MS is a whole number from 20 to 2500, not {_master_ms!r}.")

MAX_BODY_BYTES = 64 * 1024
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_RECORD_BYTES
LARGER_BODIES = {"/api/v1/records": MAX_RECORD_BYTES}

PRIVATE_REDIS_SOCKET = None if env.str("REDIS_URL", "") else folder.locate_socket(DATA_DIR, SECRET_KEY)
REDIS_URL = env.str("REDIS_URL", "") or f"unix://{PRIVATE_REDIS_SOCKET}"
if not REDIS_URL.startswith(("redis://", "rediss://", "unix://")):
    raise ImproperlyConfigured("REDIS_URL must start with redis://, rediss:// or unix://.")

_SQLITE, _POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"
if env.str("DATABASE_URL", ""):
    _database = env.db_url("DATABASE_URL")
else:
    _database = {"ENGINE": _SQLITE, "NAME": folder.create(DATA_DIR) / "openfour.sqlite3"}
if _database.get("ENGINE") == _SQLITE:
    _database["CONN_MAX_AGE"] = None
    _options = {"transaction_mode": "IMMEDIATE", "timeout": 10, "init_command": "PRAGMA journal_mode=WAL"}
elif _database.get("ENGINE") == _POSTGRESQL:
    _database["HOST"] = unquote(_database["HOST"])  # A socket's folder, as libpq's URLs spell it.
    _database["CONN_HEALTH_CHECKS"] = True
    _options = {"pool": {"min_size": 1, "max_size": 16, "timeout": 3}, "connect_timeout": 3}
else:
    raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
DATABASES = {"default": _database | {"OPTIONS": _options | _database.get("OPTIONS", {})}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "corsheaders",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "social_django",
    "apps.core",
    "apps.accounts",
    "apps.ratings",
    "apps.games",
    "apps.matchmaking",
    "apps.analysis",
    "apps.members",
    "apps.web",
]
MIDDLEWARE = [
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "apps.core.middleware.ProblemMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
APPEND_SLASH = False
AUTH_USER_MODEL = "accounts.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
TIME_ZONE = "UTC"
USE_I18N = False

# Files are served from where they are installed, so there is nothing to collect.
STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True

# Open to every origin, but never with cookies: only a bearer token carries authority.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/(api/|healthz|readyz)"
CORS_ALLOW_HEADERS = ["authorization", "content-type", "idempotency-key"]
CORS_EXPOSE_HEADERS = ["location", "retry-after"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_SCHEMA_CLASS": "apps.core.schema.Schema",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Openfour",
    "DESCRIPTION": (
        "Five-in-a-row. Start with `POST /guests`, and send its token as `Authorization: Bearer TOKEN`. "
        "Ignore fields and enum values that you don't know: later versions add them."
    ),
    "VERSION": version("openfour"),
    "OAS_VERSION": "3.1.0",
    "LICENSE": {"name": "MIT", "identifier": "MIT"},
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_PATCH": False,
    "POSTPROCESSING_HOOKS": [],
    "APPEND_COMPONENTS": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None, "deepLinking": True},
}

# What the clock process runs, and how many seconds apart.
CLOCK_JOBS = {
    "apps.games.upkeep.meet_deadlines": 0.05,
    "apps.games.upkeep.resend_computer_turns": 0.5,
    "apps.games.upkeep.send_saves": 0.5,
    "apps.games.upkeep.recover_from_wipe": 2.0,
    "apps.games.upkeep.refund_downtime": 0.5,
    "apps.matchmaking.seeks.pair_seekers": 0.2,
    "apps.analysis.jobs.resend_jobs": 1.0,
    "apps.analysis.jobs.sweep_jobs": 3600,
    "apps.analysis.mining.send_finished_games": 1.0,
    "apps.ratings.ranks.take_census": 30,
    "apps.accounts.codes.sweep_sign_ins": 3600,
}
# What each web process runs beside its requests.
WEB_LOOPS = ["apps.games.upkeep.vouch_for_service", "apps.accounts.attendance.report_sockets_forever"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A client's mistake is not the operator's, and a fault is logged where it is caught.
        "django.request": {"level": "CRITICAL"},
        "django.security": {"level": "CRITICAL"},
    },
}
