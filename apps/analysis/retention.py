"""Periodic jobs that bound what the coach stores. The clock process runs them.

They delete only what can be computed again, or what no player has met. A player's puzzle results and missed
wins last as long as the player does, and there is at most one of each for a puzzle.
"""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, TextField
from django.db.models.functions import Cast, Length
from django.utils import timezone

from apps.analysis.models import Job, MissedWin, Puzzle, PuzzleResult
from apps.core.redis.client import get_redis

RETENTION = timedelta(days=1)
MAX_REVIEWS, MAX_REVIEW_BYTES = 100_000, 2 * 10**9
MAX_UNTRIED_PUZZLES = 100_000

_ENOUGH_PUZZLES = "puzzles:enough"
_BATCH_SIZE = 200  # Small batches keep each write short, since SQLite has one writer at a time.


def delete_expired_jobs() -> None:
    """Delete every job older than `RETENTION`, except reviews."""
    expiring = [kind for kind in Job.Kind if kind is not Job.Kind.REVIEW]
    expired = Job.objects.filter(kind__in=expiring, created_at__lt=timezone.now() - RETENTION)
    while batch := list(expired.values_list("id", flat=True)[:_BATCH_SIZE]):
        Job.objects.filter(id__in=batch).delete()


def delete_old_reviews(max_count: int = MAX_REVIEWS, max_bytes: int = MAX_REVIEW_BYTES) -> None:
    """Keep the newest reviews that fit both limits. A deleted review is computed again if it is requested."""
    ended = Job.objects.filter(kind=Job.Kind.REVIEW, due_at=None)
    unmeasured = ended.filter(result_bytes=None, result__isnull=False)
    for batch in _split(list(unmeasured.values_list("id", flat=True))):
        Job.objects.filter(id__in=batch).update(result_bytes=Length(Cast("result", TextField())))

    total_bytes, surplus = 0, []
    for index, (job_id, size) in enumerate(ended.order_by("-created_at").values_list("id", "result_bytes")):
        total_bytes += size or 0
        if index >= max_count or total_bytes > max_bytes:
            surplus.append(job_id)
    for batch in _split(surplus):
        ended.filter(id__in=batch).delete()


def delete_untried_puzzles(max_count: int = MAX_UNTRIED_PUZZLES) -> None:
    """Of the mined puzzles that no player has tried or missed, keep only the newest."""
    surplus = _select_untried().order_by("-created_at").values_list("id", flat=True)[max_count:]
    if surplus:
        get_redis().set(_ENOUGH_PUZZLES, 1, ex=RETENTION)
    for batch in _split(list(surplus)):
        with transaction.atomic():
            # The lock waits for any attempt that is being recorded, so that the next query sees it.
            locked = list(
                Puzzle.objects.select_for_update().filter(id__in=batch).values_list("id", flat=True)
            )
            _select_untried().filter(id__in=locked).delete()


def has_enough_puzzles() -> bool:
    """Whether untried puzzles have had to be deleted within the last day."""
    return bool(get_redis().exists(_ENOUGH_PUZZLES))


def _select_untried() -> QuerySet[Puzzle]:
    tried, missed = (rows.filter(puzzle=OuterRef("id")) for rows in (PuzzleResult.objects, MissedWin.objects))
    return Puzzle.objects.filter(~Exists(tried), ~Exists(missed), is_starter=False)


def _split(ids: Sequence[str]) -> Iterator[Sequence[str]]:
    return (ids[start : start + _BATCH_SIZE] for start in range(0, len(ids), _BATCH_SIZE))
