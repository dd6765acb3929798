"""The command line of a Redis that only this user can reach, and that loses nothing it has acknowledged."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from django.core.management import CommandError

from apps.core.embedded import folder
from apps.core.embedded.programs import fetch_program


def find_program(announce: Callable[[str], None]) -> str:
    if program := shutil.which("redis-server") or shutil.which("valkey-server"):
        return program
    try:
        return str(fetch_program("valkey-server", "9", "valkey-server", announce))
    except Exception as error:
        raise CommandError(
            f"Could not fetch valkey-server ({error}). Install Redis or Valkey, or set REDIS_URL."
        ) from None


def prepare_command(program: str, data: Path, socket: Path) -> list[str]:
    socket.parent.mkdir(mode=0o700, exist_ok=True)
    if socket.parent.lstat().st_uid != os.getuid():
        raise CommandError(f"{socket.parent}, where Redis must listen, belongs to another user.")
    options = {
        "port": "0",
        "unixsocket": socket,
        "unixsocketperm": "600",
        "dir": folder.create(data / "redis"),
        "logfile": "redis.log",
        "loglevel": "warning",
        "appendonly": "yes",
        "appendfsync": "always",
        "save": "",
        "maxmemory-policy": "noeviction",
    }
    return [program, *(word for name, value in options.items() for word in (f"--{name}", str(value)))]
