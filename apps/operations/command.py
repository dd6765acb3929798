"""The base of an operator's commands."""

from typing import Any

from django.core.management import BaseCommand, CommandError

from apps.core.faults import OUTAGES


class OperatorCommand(BaseCommand):
    """What is wrong with a file or a store is told in one line."""

    requires_system_checks = ()

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except OUTAGES as error:
            raise CommandError(f"Cannot use the database or Redis: {' '.join(str(error).split())}") from None
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or 'the file'}: {error.strerror}.") from None

    def report(self, text: str) -> None:
        """On stderr, since stdout may carry data."""
        self.stderr.write(text, style_func=str)
