"""Has a worker advance each tournament that is due. SQL records that, so Redis may lose it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from django.db import transaction
from django.utils import timezone

from apps.core.errors import OUTAGE_ERRORS
from apps.core.redis.queues import Queue, notify_if_idle
from apps.core.work.backlog import Backlog
from apps.games.models import TournamentEnding
from apps.tournaments.models import Tournament

DUE_TOURNAMENTS = Backlog(
    "tournaments:due",
    queues=(Queue.ARCHIVE,),
    handler="apps.tournaments.services.advancing.advance_queued_tournament",
    batch_size=1,  # Pairing can take seconds, and the queue's other work gets a turn between batches.
)


def queue_due_tournaments() -> None:
    """The clock process runs this."""
    due = Tournament.objects.filter(due_at__lte=timezone.now()).values_list("id", flat=True)
    if ids := list(due.union(TournamentEnding.objects.values_list("tournament_id"))):
        DUE_TOURNAMENTS.add_missing(ids)
        notify_if_idle(Queue.ARCHIVE)


@contextmanager
def changing_tournament(tournament_id: str) -> Iterator[Tournament]:
    """Lock the tournament for a transaction, and then save it and have a worker act on the change."""
    with transaction.atomic():
        yield (tournament := Tournament.objects.find(tournament_id, lock=True))
        now = timezone.now()
        tournament.version, tournament.due_at = tournament.version + 1, min(tournament.due_at or now, now)
        tournament.save()
        transaction.on_commit(partial(_queue, tournament.id))


def _queue(tournament_id: str) -> None:
    """The change is already committed, and after an outage the clock process finds that it is due."""
    with suppress(*OUTAGE_ERRORS):
        DUE_TOURNAMENTS.add_missing([tournament_id])
        DUE_TOURNAMENTS.notify()
