"""Reads the final state after the faults, both through the API and from the stores."""

import math
import time
from collections.abc import Iterator, Sequence
from typing import Any

import httpx
import psycopg

from benchmarks.faults.history import History, Pairing, Rating, RatingChange, Subscription, Tournament
from benchmarks.support.cluster import Account, Cluster

_GAMES = """
SELECT id, state FROM games_savedgame
WHERE id IN (SELECT game_id FROM games_participation WHERE player_id = ANY(%s))
"""
_CHANGES = "SELECT game_id, player_id, change FROM ratings_ratingchange WHERE player_id = ANY(%s)"
_RATINGS = "SELECT player_id, rating, games FROM ratings_rating WHERE player_id = ANY(%s)"
_TOURNAMENTS = """
SELECT id, format, status, LEAST(finished_at, ends_at)
FROM tournaments_tournament WHERE organiser_id = ANY(%s)
"""
_SCORES = "SELECT player_id, score FROM tournaments_entry WHERE tournament_id = %s"
_PAIRINGS = """
SELECT round, first_id, second_id, CASE WHEN is_started THEN game_id END, result
FROM tournaments_pairing WHERE tournament_id = %s ORDER BY id
"""
_DELETED = "SELECT id FROM accounts_player WHERE id = ANY(%s) AND deleted_at IS NOT NULL"
_LEFTOVERS = {
    "their name": "accounts_player WHERE id = %(id)s AND %(name)s IN (name, handle)",
    "a token": "accounts_token WHERE player_id = %(id)s",
    "a push subscription": "notifications_pushsubscription WHERE player_id = %(id)s",
    "an unfinished game": "games_participation WHERE player_id = %(id)s AND status = 'playing'",
    "a game against the computer": "games_participation WHERE player_id = %(id)s AND opponent_level != ''",
}
_OWED_WORK = """
SELECT FROM accounts_player WHERE reconcile_at < now() + interval '5 s'
UNION ALL SELECT FROM games_tournamentending
UNION ALL SELECT FROM notifications_delivery
"""


def is_settled(cluster: Cluster) -> bool:
    """Whether no live game is left, and no work is owed."""
    with cluster.connect_to_redis() as redis:
        if redis.exists("seeks", "games:between-people", "games:unsaved", "tournaments:due"):
            return False
    with cluster.connect_to_postgres() as sql:
        return not sql.execute(_OWED_WORK).fetchall()


def read_final_state(cluster: Cluster, accounts: Sequence[Account], history: History) -> None:
    history.ended_at = time.time()
    with (
        cluster.connect_to_postgres() as sql,
        httpx.Client(base_url=f"{cluster.urls[0]}/api/v1", timeout=30, trust_env=False) as http,
    ):
        players = [[account.id for account in accounts]]
        history.archived = dict(sql.execute(_GAMES, players).fetchall())
        history.rating_changes = [RatingChange(*row) for row in sql.execute(_CHANGES, players)]
        history.ratings = {player_id: Rating(*rest) for player_id, *rest in sql.execute(_RATINGS, players)}
        history.tournaments = dict(_read_tournaments(sql, players))
        _read_games(http, history)
        deleted = {player_id for (player_id,) in sql.execute(_DELETED, players)}
        history.deleted = {
            account.id: [*_find_rows(sql, account), *_find_traces(cluster, http, account, history)]
            for account in accounts
            if account.id in deleted
        }


def _read_games(http: httpx.Client, history: History) -> None:
    called = {call.game_id for call in history.calls if call.game_id}
    for game_id in history.archived.keys() | history.first_seen.keys() | called:
        if (response := http.get(f"/games/{game_id}")).status_code == httpx.codes.NOT_FOUND:
            continue
        history.games[game_id] = game = response.raise_for_status().json()
        # The server's own event log is added as one more subscription, from the game's first version.
        start = {
            "type": "state",
            "version": 1,
            "game": {"status": "playing", "moves": [], "created_at": game["created_at"]},
        }
        log = http.get(f"/games/{game_id}/events", params={"since": 1}).raise_for_status().json()["events"]
        end = {"type": "state", "version": game["version"], "game": game}
        history.subscriptions.append(Subscription(game_id, [start, *log, end]))


def _read_tournaments(
    sql: psycopg.Connection[Any], players: list[list[str]]
) -> Iterator[tuple[str, Tournament]]:
    for tournament_id, format_, status, end in sql.execute(_TOURNAMENTS, players):
        scores = dict(sql.execute(_SCORES, [tournament_id]).fetchall())
        pairings = [Pairing(*row) for row in sql.execute(_PAIRINGS, [tournament_id])]
        scores_until = end.timestamp() if end else math.inf
        yield tournament_id, Tournament(format_, status, scores_until, scores, pairings)


def _find_rows(sql: psycopg.Connection[Any], account: Account) -> Iterator[str]:
    for name, rows in _LEFTOVERS.items():
        if sql.execute(f"SELECT FROM {rows}", account._asdict()).fetchall():
            yield name


def _find_traces(cluster: Cluster, http: httpx.Client, account: Account, history: History) -> Iterator[str]:
    if http.get("/me", headers={"Authorization": f"Bearer {account.token}"}).is_success:
        yield "a token that works"
    if any(account.name in (game["black"]["name"], game["white"]["name"]) for game in history.games.values()):
        yield "their name in a game"
    with cluster.connect_to_redis() as redis:
        for key in ("proposals", "games", "computer-games", "correspondence-games"):
            if redis.exists(f"player:{account.id}:{key}"):
                yield f"their {key} in Redis"
