"""Runs a frequent query without building it again, which takes the ORM longer than the database needs."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.db import connection
from django.db.models import QuerySet


class CompiledQuery:
    """Its rows are tuples. `build` makes the `values_list` query from its arguments, which are all text."""

    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self._build = build
        self._placeholders = [f"argument {number}" for number in range(build.__code__.co_argcount)]

    def __call__(self, *arguments: str) -> list[tuple[Any, ...]]:
        compiler, sql, parameters = self._compiled
        values = dict(zip(self._placeholders, arguments, strict=True))
        with connection.cursor() as cursor:
            cursor.execute(sql, [values.get(each, each) for each in parameters])
            return list(compiler.results_iter([cursor.fetchall()], tuple_expected=True))

    @cached_property
    def _compiled(self) -> tuple[Any, str, Any]:
        compiler = self._build(*self._placeholders).query.get_compiler(connection=connection)
        return compiler, *compiler.as_sql()
