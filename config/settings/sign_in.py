"""How people and apps prove who they are."""

from config.settings.environment import env, read_list

AUTH_USER_MODEL = "accounts.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

SOCIAL_AUTH_GOOGLE_KEY = env.str("OPENFOUR_GOOGLE_CLIENT_ID", "").strip()
SOCIAL_AUTH_GOOGLE_SECRET = env.str("OPENFOUR_GOOGLE_CLIENT_SECRET", "").strip()
SOCIAL_AUTH_GOOGLE_OIDC_ENDPOINT = (
    env.str("OPENFOUR_GOOGLE_ISSUER", "").rstrip("/") or "https://accounts.google.com"
)
GOOGLE_APP_IDS = read_list("OPENFOUR_GOOGLE_APP_IDS")
RETURN_URLS = read_list("OPENFOUR_RETURN_URLS")
