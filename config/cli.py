"""The `openfour` command."""

import os
import sys
from importlib import import_module
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

USAGE = """\
usage: openfour COMMAND [--help]

  serve     run everything on this machine
  web       run the HTTP and socket server alone
  worker    run a Celery worker alone
  clock     run the clock process alone
  migrate   bring the database up to date
  help      list every command, Django's included"""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    if arguments == ["--version"]:
        print(version("openfour"))
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        import_module("config.celery")  # Reads the settings, so a bad one is reported as itself.
        execute_from_command_line(["openfour", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"openfour: {error}")
