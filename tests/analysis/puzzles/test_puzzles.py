import datetime
import time

import pytest

from apps.analysis.models import MissedWin, Puzzle
from apps.analysis.puzzles.selection import select_daily_puzzle
from apps.analysis.starters import read_starters
from engine.rules import Board
from tests.support.analysis_jobs import MISSABLE, WON, attempt
from tests.support.client import code_of, ok
from tests.support.server import wait_for

STARTERS = {each["id"]: each for each in read_starters()}
SHORT = [each for each in STARTERS.values() if each["fours"] == 2 and each["rules"] == "freestyle"]


def miss_win(client, moves, mistake):
    """Play a game in which black misses a winning four-three, and return the puzzle that is made from it."""
    seat = client.start(moves=moves, level="easy")
    ok(seat.move(mistake))
    ok(seat.post("resign"))
    [miss] = wait_for(lambda: ok(client.get("/me/missed-wins"))["results"])
    assert (miss["game"], miss["ply"], miss["puzzle"]["moves"]) == (seat.id, len(moves), moves)
    return miss["puzzle"]


def test_anyone_gets_a_puzzle_without_its_solution(anonymous):
    daily, renju = ok(anonymous.get("/puzzles/daily")), ok(anonymous.get("/puzzles/next", rules="Renju"))
    assert ok(anonymous.get(f"/puzzles/{daily['id']}")) == daily
    assert "solution" not in daily
    assert Board(rules=renju["rules"]).replay(renju["moves"]).turn == renju["turn"]
    assert renju["rules"] == "renju"
    assert code_of(anonymous.get("/puzzles/missing")) == "not_found"


def test_the_daily_puzzle_changes_each_day(storage_access):
    assert len({select_daily_puzzle(datetime.date(2027, 1, day)).id for day in range(1, 31)}) == 30


def test_solving_raises_an_accounts_rating_once_and_lowers_the_puzzles(ann):
    puzzle = SHORT[0]
    before, solution = ok(ann.get(f"/puzzles/{puzzle['id']}"))["rating"], puzzle["solution"]
    step = ok(attempt(ann, puzzle, [solution[0].upper()]))
    assert (step["status"], step["reply"], step["solution"]) == ("correct", solution[1], None)
    solved, again = (ok(attempt(ann, puzzle, solution)) for _ in range(2))
    assert solved == again
    assert solved["status"] == "solved"
    assert solved["rating"]["rating"] == pytest.approx(1500 + solved["rating_change"], abs=0.02)
    assert solved["rating_change"] > 0
    assert ok(ann.get("/me/puzzles")) == {"rating": solved["rating"], "solved": 1, "failed": 0}
    assert ok(ann.get(f"/puzzles/{puzzle['id']}"))["rating"]["rating"] < before["rating"]


def test_a_wrong_first_attempt_is_rated_and_a_later_solution_is_not(ann):
    puzzle = next(each for each in SHORT if each["moves"] == MISSABLE)
    wrong = ok(attempt(ann, puzzle, ["f12"]))
    assert (wrong["status"], wrong["solution"]) == ("wrong", puzzle["solution"])
    assert wrong["rating_change"] < 0
    assert ok(attempt(ann, puzzle, puzzle["solution"]))["rating"] == wrong["rating"]


def test_a_missed_win_becomes_a_puzzle_in_which_any_winning_move_is_accepted(guest):
    assert code_of(guest.get("/puzzles/next", source="missed")) == "not_found"
    puzzle = miss_win(guest, WON, "i9")
    assert ok(guest.get("/puzzles/next", source="missed")) == puzzle
    assert ok(attempt(guest, puzzle, ["f2"]))["reply"] == "g3"
    assert "the reply to f2 is g3" in attempt(guest, puzzle, ["f2", "n2", "g3"]).json()["detail"]
    assert "Move 3" in attempt(guest, puzzle, ["f2", "g3", "f2"]).json()["detail"]
    solved = ok(attempt(guest, puzzle, ["f2", "g3", "g5", "f5", "f4", "j8", "e3"]))
    assert (solved["status"], solved["rating"]) == ("solved", None)


def test_a_guests_puzzles_follow_them_into_an_account_and_its_export(guest, server, provider, storage_access):
    puzzle = miss_win(guest, MISSABLE, "f12")
    ok(attempt(guest, SHORT[2], SHORT[2]["solution"]))
    first = provider.sign_up(server, "puzzler")
    account = provider.sign_in(guest, "puzzler")
    export = ok(account.get("/me/export"))
    assert account.id == first.id
    assert [miss["puzzle"]["id"] for miss in export["missed_wins"]] == [puzzle["id"]]
    assert [(result["puzzle"], result["solved"]) for result in export["puzzle_results"]] == [
        (SHORT[2]["id"], True)
    ]
    assert account.delete("/me").is_success
    assert not MissedWin.objects.filter(player=account.id).exists()


def test_the_next_puzzle_is_one_not_yet_tried(guest, storage_access):
    tried = set()
    for _ in range(8):
        puzzle = ok(guest.get("/puzzles/next", rules="standard"))
        tried.add(puzzle["id"])
        ok(attempt(guest, puzzle, Puzzle.objects.get(id=puzzle["id"]).solution))
    assert len(tried) == 8


def test_a_game_waits_to_be_mined_while_the_budget_is_spent(server, guest):
    redis = server.connect_to_redis()
    redis.set("puzzles:cpu-seconds", 1, ex=3600)
    try:
        seat = guest.start(moves=WON, level="easy")
        ok(seat.move("i9"))
        ok(seat.post("resign"))
        wait_for(lambda: seat.id in redis.lrange("games:finished", 0, -1))
        time.sleep(3)  # The clock process looks for games to mine every 2 s.
        assert seat.id in redis.lrange("games:finished", 0, -1)
    finally:
        redis.delete("puzzles:cpu-seconds")
    wait_for(lambda: ok(guest.get("/me/missed-wins"))["results"])
