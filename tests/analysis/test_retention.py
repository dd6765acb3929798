import json
import math
from datetime import timedelta

import pytest
from django.utils import timezone

from apps.analysis.models import Job, MissedWin, Puzzle
from apps.analysis.puzzles.mining import build_puzzle_fields, find_min_fours
from apps.analysis.retention import delete_old_reviews, delete_untried_puzzles
from apps.core.redis.client import get_redis
from engine.rules import Board
from tests.support.analysis_jobs import attempt, finish
from tests.support.client import ok

pytestmark = pytest.mark.usefixtures("storage_access")


def test_the_oldest_reviews_go_once_there_are_too_many(guest):
    for number in range(2):
        fields = {"kind": "review", "status": "failed", "request": {}, "fingerprint": f"old{number}"}
        Job.objects.create(
            id=f"old{number}", created_at=timezone.now() - timedelta(days=9 - number), **fields
        )
    delete_old_reviews(max_count=Job.objects.filter(kind="review", due_at=None).count() - 1)
    assert [guest.get(f"/reviews/old{number}").status_code for number in range(2)] == [404, 200]


def test_the_oldest_reviews_go_once_they_are_too_large_and_come_back_on_request(guest):
    old, new = (finish(guest, guest.post("/reviews", moves=["b2", last])) for last in ("c3", "c4"))
    delete_old_reviews(max_bytes=int(1.5 * len(json.dumps(Job.objects.get(id=new["id"]).result))))
    assert [guest.get(f"/reviews/{each['id']}").status_code for each in (old, new)] == [404, 200]
    assert finish(guest, guest.post("/reviews", moves=["b2", "c3"]))["moves"] == old["moves"]


def test_only_puzzles_that_no_player_has_met_are_deleted(guest):
    starters = Puzzle.objects.filter(is_starter=True).count()
    tried, missed, untried, newest = (
        Puzzle.objects.create(**build_puzzle_fields(Board(size=19).replay([f"a{row}"]), ["h8"]))
        for row in range(1, 5)
    )
    assert ok(attempt(guest, {"id": tried.id}, ["j9"]))["status"] == "wrong"
    MissedWin.objects.create(player_id=guest.id, puzzle=missed, game_id="game", ply=1)
    delete_untried_puzzles()
    assert find_min_fours() == 4
    delete_untried_puzzles(max_count=1)
    assert find_min_fours() == math.inf  # There are enough, so only missed wins are mined.
    get_redis().delete("puzzles:enough")
    statuses = [guest.get(f"/puzzles/{each.id}").status_code for each in (tried, missed, untried, newest)]
    assert statuses == [200, 200, 404, 200]
    assert Puzzle.objects.filter(is_starter=True).count() == starters
    Puzzle.objects.filter(size=19).delete()
