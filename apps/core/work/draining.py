"""Connects the queues to their work, which `settings.BACKLOGS` and `settings.TASK_SOURCES` name."""

from functools import partial

from django.conf import settings
from django.utils.module_loading import import_string

from apps.core.redis import queues
from apps.core.redis.queues import Queue
from apps.core.runtime.scheduler import due_when
from apps.core.work import watchdog
from apps.core.work.backlog import Backlog, select_due
from apps.core.work.fair_scheduler import FairScheduler

BACKLOGS: list[Backlog] = list(map(import_string, settings.BACKLOGS))

# This is longer than PostgreSQL's statement timeout, so a slow query ends by itself first.
_STUCK_SECONDS = 360

_ON_WORKERS = [backlog for backlog in BACKLOGS if backlog.queues]
_EARLIEST = ", ".join(f"earliest('{backlog.key}')" for backlog in _ON_WORKERS)

_schedulers: dict[Queue, FairScheduler] = {}


@due_when(f"math.min({_EARLIEST})")
def notify_workers() -> None:
    """Run by the clock process, for work whose message was lost, or that has come due since."""
    for queue in {queue for backlog in select_due(_ON_WORKERS) for queue in backlog.queues}:
        queues.notify_if_idle(queue)


def build_scheduler(queue: Queue, slots: int) -> FairScheduler:
    """Make the queue's scheduler. Its sources are imported here, so call this before the worker forks."""
    sources = [partial(import_string(path), queue) for path in settings.TASK_SOURCES.get(queue, ())]
    _schedulers[queue] = FairScheduler(sources, slots)
    return _schedulers[queue]


def drain_queue(queue: Queue) -> None:
    """Wake the queue's scheduler. Then run its backlogs, a batch of each in turn, until little is due."""
    _schedulers[queue].wake()
    backlogs = [backlog for backlog in BACKLOGS if backlog.handler and queue in backlog.queues]
    has_more = bool(backlogs)
    with watchdog.watching(_STUCK_SECONDS):
        while has_more:
            has_more = False
            for backlog in select_due(backlogs):
                has_more |= backlog.run_batch()
