"""Bringing SQL level with Redis. Every ending takes this route to the archive and the ratings."""

from apps.core.redis import get_redis
from apps.games import archive, store
from apps.games.actions import Order, execute
from apps.games.agenda import Agenda
from apps.games.commands import RecordRatings


def settle_game(game_id: str) -> None:
    """Safe to repeat, and to run twice at once. The game stays owed until all of it is done."""
    game = store.read_loaded(store.load(game_id).run()).game
    if game is None:
        get_redis().zrem(Agenda.UNSAVED, game_id)
        return
    if changes := archive.save_game(game):
        rated = execute(Order(game_id, RecordRatings(changes=changes))).game
        if rated.version != game.version:
            archive.save_game(game := rated)
    store.note_saved(game).run()
