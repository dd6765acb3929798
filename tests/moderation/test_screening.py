"""The flags that the server raises by itself, for boosting and for engine use."""

from random import Random

import pytest

from apps.core.redis.client import get_redis
from apps.moderation.domain.engine_use import Agreement, Grade, Hardness, count_suspicious
from apps.moderation.domain.kinds import FlagKind
from apps.moderation.grading import grade_game
from apps.moderation.models import Flag, GameCheck
from apps.moderation.services import screening
from engine.analysis import Limit
from engine.computer import choose_move
from engine.levels import Level
from engine.rules import Board, Color
from tests.support.client import ok
from tests.support.moderation import CasePage, play
from tests.support.server import wait_for


def simulate_game(seed, black_strength=None):
    """Return the moves of a game against strength 13, in which black has a strength or copies the engine."""
    board, rng = Board().replay(["h8", "h9", "a1", "h7"][: 4 if seed % 2 else 2]), Random(seed)
    while not board.outcome and len(board.moves) < 60:
        strength = black_strength if board.turn is Color.BLACK else 13
        level = Level.LADDER if strength else Level.MASTER
        board = board.play(choose_move(board, level, rng, strength=strength, limit=Limit(nodes=30_000)))
    return board


def finish(black, white, moves, loser="white"):
    seats = dict(zip(("black", "white"), play(black, white, moves), strict=True))
    if seats[loser].read()["status"] == "playing":
        ok(seats[loser].post("resign"))
    wait_for(lambda: "rating_change" in seats[loser].read()["black"])


def screen(player):
    """Do what the clock process does twice a minute, and return the player's flags."""
    screening.queue_players()
    for backlog in (screening.ROUTINE_SCREENINGS, screening.SCREENINGS):
        wait_for(lambda key=backlog.key: get_redis().zscore(key, player.id) is None, 300)
    return sorted(Flag.objects.filter(case__player=player.id).values_list("kind", flat=True))


def test_arranged_games_open_a_case_and_only_new_ones_reopen_it(storage_access, admin, ann, ben):
    for column in "abcd":
        finish(ann, ben, ["h8", f"{column}8"])
    assert screen(ann) == screen(ben) == []
    finish(ann, ben, ["h8", "e8"])
    assert screen(ann) == ["feeder_accounts", "short_games"]
    assert screen(ben) == ["sandbagging", "short_games"]
    assert ok(ann.get("/me"))["name"] == ann.name

    page = CasePage(admin, ann)
    assert FlagKind.SHORT_GAMES.description in page.read()
    page.act("dismiss")
    finish(ann, ben, ["h8", "f8"])
    assert len(screen(ann)) == 2
    assert "Closed." in page.read()


def test_one_game_is_found_repeated_in_any_orientation(storage_access, ann, ben):
    moves = ["h8", "i9", "j8", "g8", "j10", "e5", "k7", "l6", "f11", "c3", "d12"]
    mirrored = ["h8", "g9", "f8", "i8", "f10", "k5", "e7", "d6", "j11", "m3", "l12"]
    for each in (moves, mirrored, moves):
        finish(ann, ben, each)
    assert screen(ann) == screen(ben) == ["repeated_game"]


@pytest.mark.slow
def test_a_reported_cheat_is_flagged_but_not_punished_and_an_honest_opponent_is_not(storage_access, ann, ben):
    for seed in range(10):
        finish(ann, ben, simulate_game(seed).moves)
    ok(ben.post("/reports", player=ann.name, reason="cheating"))
    ok(ann.post("/reports", player=ben.name, reason="cheating"))
    assert "engine_use" in screen(ann)
    assert "engine_use" not in screen(ben)
    assert GameCheck.objects.filter(player=ben.id).count() == 10
    assert not ok(ann.get(f"/players/{ann.name}"))["banned"]


def test_an_ordinary_player_is_not_checked_and_a_spent_budget_makes_the_rest_wait(storage_access, ann, ben):
    finish(ann, ben, ["h8", "i9"])
    assert screen(ann) == []
    assert not GameCheck.objects.filter(player=ann.id).exists()

    redis = get_redis()
    redis.set("moderation:cpu-seconds", 1, ex=2 * 3600)
    try:
        ok(ben.post("/reports", player=ann.name, reason="cheating"))
        finish(ben, ann, ["h8", "i9"])
        assert screen(ben) == []  # Routine screening has a budget of its own.
        assert redis.zscore(screening.SCREENINGS.key, ann.id)
        assert not GameCheck.objects.filter(player=ann.id).exists()
    finally:
        redis.delete("moderation:cpu-seconds")
    wait_for(GameCheck.objects.filter(player=ann.id).exists)


def test_forced_moves_and_the_opening_are_no_evidence():
    board = Board().replay("h8 a1 o15 a2 o1 a3 a4 c15 m13".split())
    grades = grade_game(board, Color.BLACK)
    assert [grade is not None for grade in grades] == [ply in (4, 6, 8) for ply in range(9)]
    blocked = grade_game(Board().replay("h8 c3 o15 c4 o1 c5 c6".split()), Color.BLACK)[6]
    assert blocked.hardness is Hardness.FORCED
    assert count_suspicious([[blocked] * 100] * 10) == 0


def test_honest_games_from_before_hide_nothing_and_one_game_proves_nothing():
    cheated, honest = [Grade(Hardness.HARD, Agreement.BEST)] * 4, [Grade(Hardness.HARD, Agreement.WORSE)] * 9
    assert count_suspicious([cheated] * 3 + [honest] * 7) == 3
    assert count_suspicious([cheated * 10]) == count_suspicious([honest] * 10) == 0
