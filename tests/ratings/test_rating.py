"""Rating finished games, the leaderboard and ranks."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from random import Random

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from apps.core.ids import generate_id
from apps.games.models import SavedGame
from apps.games.services.persistence import persist_game, persist_games
from apps.ratings import ranks, updates
from apps.ratings.glicko import Skill, rate_pair
from tests.support.client import ok
from tests.support.server import wait_for
from tests.support.time_travel import age_turn


def read_history(player):
    return ok(player.get(f"/players/{player.name}/ratings"))["results"]


def persist_in_thread(game_id):
    persist_game(game_id)
    connection.close()  # Django does not close a thread's connection when the thread ends.


def rate_games(first, second, scores, days_ago=0):
    for score in scores:
        with transaction.atomic():
            at = timezone.now() - timedelta(days=days_ago)
            game = updates.RatedGame(generate_id(), "freestyle", {first.id: score, second.id: 1 - score}, at)
            updates.rate_games([game])


def read_leaders(client, **query):
    rows, path = [], f"/leaderboard?limit=3&provisional={query.get('provisional', 'false')}"
    while path:
        page = ok(client.get(path))
        rows, path = rows + page["results"], page["next"] and page["next"].partition("/api/v1")[2]
    return rows


def test_two_newcomers_end_on_1662_and_1338(ann, ben):
    unplayed = {
        "rating": 1500,
        "deviation": 350,
        "provisional": True,
        "display": "1500?",
        "games": 0,
        "rank": None,
    }
    assert ann.rating() == unplayed
    game = ann.beat(ben)
    assert ann.rating() == unplayed | {"rating": 1662.31, "deviation": 290.32, "display": "1662?", "games": 1}
    assert ben.rating() == unplayed | {"rating": 1337.69, "deviation": 290.32, "display": "1338?", "games": 1}
    assert [(row["game"], row["change"], row["score"]) for row in read_history(ben)] == [
        (game.id, -162.31, 0)
    ]


def test_an_unrated_game_and_the_computer_move_nothing(ann, ben):
    ok(ann.begin(ben, rated=False)[0].post("resign"))
    ok(ann.start().post("resign"))
    assert len(ok(ann.get("/me/games", status="finished"))["results"]) == 2
    assert (ann.rating()["games"], read_history(ann)) == (0, [])


def test_a_resignation_a_timeout_and_a_five_race_to_one_result_rated_once(sign_up, storage_access):
    for margin in (0, 0.01, 0.03, 1):
        ann, ben = sign_up(), sign_up()
        black, white = ann.challenge(ben, clock={"initial": 60, "increment": 0})
        for row in range(1, 5):
            ok(black.move(f"h{row}"))
            ok(white.move(f"a{row}"))
        age_turn(black, black.read()["clock"]["black_ms"] / 1000 - margin)
        with ThreadPoolExecutor(4) as threads:
            races = [
                threads.submit(black.move, "h5"),
                threads.submit(black.post, "resign"),
                threads.submit(white.post, "resign"),
            ]
            assert sum(race.result().is_success for race in races) <= 1
            list(threads.map(persist_in_thread, [black.id] * 4))
        kinds = [event["type"] for event in black.events(1)]
        assert (kinds.count("end"), kinds.count("rated")) == (1, 1)
        winner = ann if black.read()["result"]["winner"] == "black" else ben
        assert [row["rating"] for row in read_history(winner)] == [1662.31]


def test_one_players_games_that_end_together_all_count(server, ann, sign_up, storage_access):
    with server.pause("worker"), ThreadPoolExecutor(4) as threads:
        games = [ok(ann.begin(sign_up())[1].post("resign"))["id"] for _ in range(4)]
        list(threads.map(persist_in_thread, games))
    skill = Skill()
    for _ in games:
        skill, _ = rate_pair(skill, Skill(), 1, timezone.now())
    assert (ann.rating()["games"], ann.rating()["rating"]) == (4, round(skill.rating, 2))


def test_the_leaderboard_lists_the_established_and_active_in_order(anonymous, sign_up, storage_access):
    strong, weak, lapsed, lapsed_too, newcomer, other = (sign_up() for _ in range(6))
    rate_games(strong, weak, [1, 1, 0] * 8)
    rate_games(lapsed, lapsed_too, [1, 0] * 12, days_ago=31)
    rate_games(newcomer, other, [1])
    leaders, everyone = read_leaders(anonymous), read_leaders(anonymous, provisional="true")
    for rows in (leaders, everyone):
        assert [row["rank"] for row in rows] == list(range(1, len(rows) + 1))
        assert [row["rating"] for row in rows] == sorted((row["rating"] for row in rows), reverse=True)
        assert len({row["id"] for row in rows}) == len(rows)
    ranks = {row["name"]: row["rank"] for row in leaders}
    assert strong.rating()["rank"] == ranks[strong.name] < ranks[weak.name] == weak.rating()["rank"]
    assert "?" not in strong.rating()["display"]
    assert not {lapsed.name, newcomer.name} & ranks.keys()
    assert {lapsed.name, newcomer.name} & {row["name"] for row in everyone} == {newcomer.name}
    assert (lapsed.rating()["rank"], lapsed.rating()["provisional"]) == (None, False)
    assert lapsed.rating()["deviation"] > read_history(lapsed)[0]["deviation"]


def test_a_rank_from_cached_offsets_matches_the_leaderboard(
    server, anonymous, sign_up, storage_access, monkeypatch
):
    for scores in ([1, 1, 0] * 8, [1, 0, 0, 0] * 8, [1, 0] * 12, [1, 0] * 12):
        rate_games(sign_up(), sign_up(), scores)
    monkeypatch.setattr(ranks, "EXACT_RANKS", 1)
    with server.pause("clock"):
        ranks.cache_rank_offsets()
        assert server.connect_to_redis().hlen("census:freestyle") >= 3
        for row in read_leaders(anonymous):
            assert ok(anonymous.get(f"/players/{row['name']}"))["ratings"]["freestyle"]["rank"] == row["rank"]
        monkeypatch.undo()
        ranks.cache_rank_offsets()
    assert not server.connect_to_redis().exists("census:freestyle")


def test_a_longer_page_takes_no_more_queries(ann, sign_up, storage_access, client):
    for _ in range(4):
        ann.beat(sign_up())

    def count_queries(path):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/api/v1{path}").status_code == 200
        return len(queries)

    ok(ann.get("/me/games"))
    for path in (
        "/leaderboard?provisional=true&",
        f"/players/{ann.name}/games?",
        f"/players/{ann.name}/ratings?",
    ):
        assert count_queries(f"{path}limit=1") == count_queries(f"{path}limit=4")


def test_games_that_are_rated_together_change_ratings_as_they_would_one_by_one(sign_up, storage_access):
    def plan(players):
        rng = Random(0)
        pairs = [(*rng.sample(players, 2), rng.choice([0, 0.5, 1])) for _ in range(12)]
        return [
            updates.RatedGame(generate_id(), rng.choice(["caro", "renju"]), {a: score, b: 1 - score}, at)
            for a, b, score in pairs
        ]

    at = timezone.now()
    singly, together = (plan([sign_up().id for _ in range(3)]) for _ in range(2))
    with transaction.atomic():
        expected = [updates.rate_games([game])[game.id] for game in singly]
        updates.rate_games(together[:3])  # A batch may repeat games that are rated already.
        changes = updates.rate_games(together)
    for game, alone, alone_changes in zip(together, singly, expected, strict=True):
        assert [changes[game.id][each] for each in game.scores] == pytest.approx(
            [alone_changes[each] for each in alone.scores]
        )


def test_many_endings_are_saved_and_rated_in_as_many_statements_as_two(server, sign_up, storage_access):
    def count_statements(count):
        games = [sign_up().begin(sign_up()) for _ in range(count)]
        wait_for(
            lambda: (
                not any(server.connect_to_redis().zmscore("games:unsaved", [each.id for each, _ in games]))
            )
        )
        with server.pause("worker"):
            ids = [ok(white.post("resign"))["id"] for _, white in games]
            with CaptureQueriesContext(connection) as queries:
                assert persist_games(ids) == []
            assert all(black.read()["black"]["rating_change"] > 0 for black, _ in games)
        assert {row.version for row in SavedGame.objects.filter(id__in=ids)} == {5}
        return len(queries)

    assert count_statements(5) == count_statements(2)
