"""Copies live games' latest moves to SQL in bulk. Saving them one by one would cost more than playing."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from pydantic_core import from_json

from apps.games.domain.game import Status
from apps.games.models import SavedGame
from apps.games.storage import store
from apps.games.storage.rows import State, write_rows
from engine.rules import Color


def copy_games(game_ids: Sequence[str]) -> list[str]:
    """Return the games that need a full save instead: those that are new, over, or have changed seats."""
    states = (from_json(state) for state in store.read_states(game_ids).run() if state)
    live = {state["id"]: state for state in states if state["status"] == Status.PLAYING}
    copied = _update_rows(live) if live else set()
    if copied:
        store.mark_copied([live[game_id] for game_id in copied]).run()
    return [game_id for game_id in game_ids if game_id not in copied]


@transaction.atomic
def _update_rows(states: Mapping[str, State]) -> set[str]:
    """Return the ids of the games that SQL now has at these versions, including any that it had already."""
    rows = SavedGame.objects.select_for_update(skip_locked=True).filter(id__in=states, status=Status.PLAYING)
    saved = rows.values_list("id", "version", "state__black__id", "state__white__id")
    saved_versions = {
        game_id: version
        for game_id, version, *player_ids in saved
        if player_ids == [states[game_id][color]["id"] for color in Color]
    }
    write_rows(
        [states[each] for each, version in saved_versions.items() if version < states[each]["version"]]
    )
    return set(saved_versions)
