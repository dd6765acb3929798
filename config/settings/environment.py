"""Reading the environment, with a message that names a variable which is wrong."""

import environ
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()


def read_list(name: str) -> list[str]:
    return str(env.str(name, "")).replace(",", " ").split()


def read_switch(name: str) -> bool:
    value = str(env.str(name, "")).strip().lower() or "on"
    if value not in ("on", "off"):
        raise ImproperlyConfigured(f"{name} is on or off, not {value!r}.")
    return value == "on"


def read_number(name: str, default: int, least: int, most: int) -> int:
    value = str(env.str(name, "")).strip() or str(default)
    if not (value.isdecimal() and least <= int(value) <= most):
        raise ImproperlyConfigured(f"{name} is a whole number from {least} to {most}, not {value!r}.")
    return int(value)
