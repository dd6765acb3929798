"""The statements that write games' rows in SQL."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from django.db import connection
from pydantic_core import to_json

from apps.core.times import to_datetime
from apps.games.domain.game import STORED_GAME, Game
from apps.games.models import SavedGame
from engine.rules import Color

State = dict[str, Any]  # A game's stored JSON, parsed but not validated.

_TABLE = SavedGame._meta.db_table
# This is raw SQL because `bulk_create` cannot make an update conditional on the version.
_INSERT = f"INSERT INTO {_TABLE} (id, version, status, state, created_at, finished_at) VALUES {{rows}}"
_UPSERT = f"""{_INSERT}
ON CONFLICT (id) DO UPDATE SET
  version = excluded.version, status = excluded.status,
  state = excluded.state, finished_at = excluded.finished_at
WHERE excluded.version > {_TABLE}.version
"""
_ROW = "(%s, %s, %s, %s, %s, %s)"


def to_state(game: Game) -> State:
    state: State = STORED_GAME.dump_python(game, mode="json")
    return state


def without_names(state: State) -> State:
    """SQL keeps a name only in the player's own row, so a rename or a deletion rewrites no game."""
    return state | {color.value: state[color] | {"name": ""} for color in Color if state[color]["id"]}


def write_rows(states: Sequence[State]) -> int:
    """Insert or update each game, unless SQL has its version or a later one. Return how many were written."""
    return _execute(_UPSERT, states)


def insert_rows(states: Sequence[State]) -> int:
    """Insert each game that has no row. Return how many were inserted."""
    return _execute(f"{_INSERT} ON CONFLICT (id) DO NOTHING", states)


def _execute(statement: str, states: Sequence[State]) -> int:
    if not states:
        return 0
    values = []
    for state in sorted(states, key=itemgetter("id")):  # Two statements then cannot deadlock.
        values += [state["id"], state["version"], state["status"], to_json(without_names(state)).decode()]
        values += [_to_column(state["created_at_ms"]), _to_column(state["finished_at_ms"])]
    with connection.cursor() as cursor:
        cursor.execute(statement.format(rows=", ".join([_ROW] * len(states))), values)
        return int(cursor.rowcount)


def _to_column(instant_ms: int | None) -> object:
    return connection.ops.adapt_datetimefield_value(to_datetime(instant_ms)) if instant_ms else None
