"""Saves a game from Redis to SQL. Every game that ends is archived and rated through here."""

from collections.abc import Sequence

from apps.core import logs
from apps.core.redis.client import run_all
from apps.games.domain.commands import Command, RecordPractice, RecordRatings
from apps.games.domain.game import Game
from apps.games.services import practice
from apps.games.services.execution import CommandRequest, execute
from apps.games.storage import archive, store
from apps.games.storage.bulk_copy import copy_games
from apps.games.storage.indexes import UNSAVED
from apps.ratings.replay import REVISED_GAMES


def persist_game(game_id: str) -> None:
    """Safe to repeat, and to run twice at once. The game is listed as unsaved until every step is done."""
    logs.game_id.set(game_id)
    game = store.parse_snapshot(store.load(game_id).run()).game
    if game is None:
        UNSAVED.remove(game_id)
        return
    _persist([game])


def persist_games(game_ids: Sequence[str]) -> list[str]:
    """As `persist_game`, in a few statements for them all. Return the games that must be saved singly.

    Voiding a game, or counting it again, locks ratings by itself. So a game that is void or was rated
    earlier is one of those.
    """
    left = copy_games(game_ids)
    games = {
        game.id: game
        for game in store.read_games(left).values()
        if not game.voided and game.black.rating_change is None
    }
    _persist(list(games.values()))
    return [game_id for game_id in left if game_id not in games]


def execute_and_save(game_id: str, command: Command, sender_id: str | None = None) -> None:
    execute(CommandRequest(game_id, command, sender_id))
    persist_game(game_id)


def record_revised_ratings(game_id: str) -> None:
    """The item is removed first, so that a replay which revises the game again meanwhile is not missed."""
    REVISED_GAMES.remove(game_id)
    persist_game(game_id)


def save_and_rate(game: Game) -> Command | None:
    """Save the game in SQL. If it has yet to show its rating changes, return the command that adds them."""
    return _find_follow_up(game, archive.save_games([game]).get(game.id))


def _persist(games: Sequence[Game]) -> None:
    """A game that is given its rating changes has a new version, which is saved in turn."""
    while games:
        changes = archive.save_games(games)
        commands = [(game, _find_follow_up(game, changes.get(game.id))) for game in games]
        run_all([store.mark_saved(game) for game, command in commands if not command])
        requests = [
            CommandRequest(game.id, command, saves_itself=True) for game, command in commands if command
        ]
        games = [execute(request).game for request in requests]


def _find_follow_up(game: Game, changes: dict[str, float] | None) -> Command | None:
    if changes and game.with_rating_changes(changes) != game:
        return RecordRatings(changes=changes)
    is_uncounted = not game.is_live and game.is_practice and not game.practice
    if is_uncounted and (change := practice.measure_change(game)):
        return RecordPractice(practice=change)
    return None
