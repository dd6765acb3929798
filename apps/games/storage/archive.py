"""Games in SQL. A game is saved there from its start, and stays there after it has left Redis."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from django.db import transaction

from apps.core.times import to_datetime
from apps.games.domain.game import STORED_GAME, Game
from apps.games.domain.policies import GameKind
from apps.games.models import ConditionalMoves, Participation, SavedGame, TournamentEnding
from apps.games.storage import store
from apps.games.storage.participations import delete_former_players, list_sides, save_participations
from apps.games.storage.rows import insert_rows, to_state, write_rows
from apps.ratings import replay
from apps.ratings.models import RatingChange
from apps.ratings.pools import pool_name
from apps.ratings.updates import RatedGame, RatingChanges, rate_games
from engine.rules import Color


def save_game(game: Game) -> None:
    save_games([game])


def save_games(games: Sequence[Game]) -> RatingChanges:
    """Save and rate the games in one transaction, which is safe to repeat."""
    while True:
        with transaction.atomic():
            if (changes := _try_to_save(games)) is not None:
                return changes
            transaction.set_rollback(True)


def read_games(game_ids: Iterable[str]) -> dict[str, Game]:
    """Read games with each player's present name and kind, and with the rating changes as last replayed."""
    states = dict(SavedGame.objects.filter(id__in=game_ids).values_list("id", "state"))
    seats = Participation.objects.filter(game__in=states)
    for game_id, color, *player in seats.values_list(
        "game", "color", "player", "player__kind", "player__name"
    ):
        states[game_id][color].update(zip(("id", "kind", "name"), player, strict=True))
    rated = [game_id for game_id, state in states.items() if state["black"].get("rating_change") is not None]
    changes = RatingChange.objects.filter(game_id__in=rated).values_list("game_id", "player", "change")
    for game_id, player_id, change in changes:
        color = Color.BLACK if states[game_id]["black"]["id"] == player_id else Color.WHITE
        states[game_id][color]["rating_change"] = round(change, 2)
    return {game_id: STORED_GAME.validate_python(state) for game_id, state in states.items()}


def _try_to_save(games: Sequence[Game]) -> RatingChanges | None:
    """Return None if a row was inserted, or a game deleted, meanwhile. The next try then sees that."""
    locked = SavedGame.objects.select_for_update().filter(id__in=[game.id for game in games]).order_by("id")
    rows = {row.id: row for row in locked}
    new = [game for game in games if game.id not in rows and not _is_deleted(game)]
    if insert_rows(list(map(to_state, new))) < len(new) or any(map(_is_deleted, new)):
        return None
    known = [game for game in games if game.id in rows and not rows[game.id].supersedes(game)]
    write_rows([to_state(game) for game in known if game.version > rows[game.id].version])
    before = {game.id: STORED_GAME.validate_python(rows[game.id].state) for game in known}
    for game in known:
        if set(before[game.id].player_ids) != set(game.player_ids):
            delete_former_players(game)
    _save_sides([*new, *(game for game in known if list_sides(before[game.id]) != list_sides(game))])
    return _rate([*new, *known], {game.id for game in before.values() if game.voided})


def _is_deleted(game: Game) -> bool:
    """Whether a game that has no row was deleted, with its player's account, after it was loaded."""
    return not game.is_between_people and not store.exists(game.id)


def _save_sides(games: Sequence[Game]) -> None:
    save_participations(games)
    ended = [game for game in games if not game.is_live]
    TournamentEnding.objects.bulk_create(
        TournamentEnding(game_id=game.id, tournament_id=game.tournament.id)
        for game in ended
        if game.tournament
    )
    if planned := [game.id for game in ended if game.kind is GameKind.CORRESPONDENCE]:
        ConditionalMoves.objects.filter(game__in=planned).delete()


def _rate(games: Sequence[Game], formerly_voided: set[str]) -> RatingChanges:
    counted = []
    for game in games:
        if not (game.rated and game.policy.pace):
            continue
        pool = pool_name(game.rules, game.policy.pace)
        if game.voided or game.id in formerly_voided:
            replay.set_voided(game.id, pool, game.voided)
        if game.result and game.finished_at_ms and not game.voided:
            scores = {side.player_id: side.outcome.score for side in list_sides(game) if side.outcome}
            counted.append(RatedGame(game.id, pool, scores, to_datetime(game.finished_at_ms)))
    return rate_games(sorted(counted, key=attrgetter("finished_at"))) if counted else {}
