"""The data folder, Redis and the database."""

from pathlib import Path
from urllib.parse import unquote

import platformdirs
from django.core.exceptions import ImproperlyConfigured

from apps.core.embedded import folder
from config.settings.environment import env

DATA_DIR = (
    Path(env.str("OPENFOUR_DATA", "") or platformdirs.user_data_path("openfour")).expanduser().resolve()
)
SECRET_KEY = env.str("OPENFOUR_SECRET_KEY", "") or folder.load_secret_key(DATA_DIR)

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
