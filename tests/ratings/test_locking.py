"""The order in which rating rows are locked on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.utils import timezone

from apps.core.ids import generate_id
from apps.ratings import replay, updates
from apps.ratings.models import Rating
from tests.support.server import wait_for


def rate(game_id, *players):
    scores = {player.id: 0.5 for player in players}
    updates.rate_games([updates.RatedGame(game_id, "caro", scores, timezone.now())])


def transact(work):
    with transaction.atomic():
        work()
    connection.close()  # Django does not close a thread's connection when the thread ends.


def is_blocking_another():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no locks on rows.")
def test_rating_and_voiding_take_their_locks_in_one_order(ann, ben, storage_access):
    game_id = generate_id()
    transact(lambda: rate(game_id, ann, ben))
    # Give the first player's rating the highest row id, so that the order of players differs from that of
    # rows.
    rows = Rating.objects.filter(player__in=[ann.id, ben.id]).order_by("player")
    rows.filter(id=rows.first().id).update(id=10**9)
    first, second = rows.order_by("id")
    for work in (lambda: rate(generate_id(), ann, ben), lambda: replay.set_voided(game_id, "caro", True)):
        with ThreadPoolExecutor(1) as thread, transaction.atomic():
            Rating.objects.select_for_update().get(id=first.id)
            waiting = thread.submit(transact, work)
            wait_for(is_blocking_another)
            Rating.objects.select_for_update(nowait=True).get(id=second.id)
        waiting.result()
    assert ann.rating("caro")["games"] == 1
