"""The `openfour` command."""

import gc
import os
import sys
from importlib import import_module

USAGE = """\
usage: openfour COMMAND [--help]

  serve     run everything on this machine
  web       run the HTTP and socket server alone
  worker    run a Celery worker alone
  clock     run the clock process alone
  token     create accounts by name, and print a token and a sign-in link for each
  engine    run the engine on the Gomocup protocol, as pbrain-openfour does
  bot       put any Gomocup engine online, on this server or another
  migrate   bring the database up to date
  status    show how the server is doing
  backlog   list the work that has failed, and retry it
  ban       ban a player; unban lifts it
  announce  show every player a message
  drain     before a restart, let the games in progress end
  backup    write the whole database to a file
  verify    check that a backup can be restored
  restore   load a backup into a server that is stopped
  recover   go on with the database as it is, when it and Redis do not match
  import    add files of games to the explorer
  sample    fill an empty server with data of every kind
  createsuperuser
            create an administrator, for /admin/
  help      list every command, Django's included"""

_SERVICES = ("serve", "web", "worker", "clock", "migrate")  # All that these print is a log.


def main() -> None:
    try:
        _run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)


def _run(arguments: list[str]) -> None:
    if arguments in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    if arguments[0] == "engine":  # It needs no settings, and the other commands should not load the search.
        import_module("engine.gomocup").main(arguments[1:])
        return
    if arguments[0] == "bot":  # The bot is a client of the API, and needs no settings.
        import_module("bot.cli").main(arguments[1:])
        return
    gc.disable()  # Garbage collection would take a fifth of the time that importing takes, and free nothing.
    # Imported here, so that help is instant and a Ctrl-C during the slow imports is quiet.
    from importlib.metadata import version

    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    if arguments == ["--version"]:
        print(version("openfour"))
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if os.environ.get("OPENFOUR_LOG_FORMAT", "").strip().lower() == "json":
        is_service = arguments[0] in _SERVICES and not {"-h", "--help"} & set(arguments)
        import_module("apps.core.runtime.output").write_only_json(including_stdout=is_service)
    try:
        import_module("config.celery")  # This reads the settings first, so a bad one gives its own message.
        django.setup()
        gc.freeze()
        gc.enable()
        execute_from_command_line(["openfour", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"openfour: {error}")
