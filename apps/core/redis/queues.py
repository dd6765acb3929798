"""The Celery queues, and notifying their workers without blocking."""

import json
import logging
import threading
import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from enum import StrEnum
from typing import Any

from celery import current_app

from apps.core import logs
from apps.core.redis.client import get_redis

logger = logging.getLogger(__name__)

# Sending a task blocks for milliseconds, and for longer in an outage, so one thread does it for all.
_sender = ThreadPoolExecutor(max_workers=1, thread_name_prefix="enqueue")


class Queue(StrEnum):
    COMPUTER = "computer"
    ARCHIVE = "archive"
    MASTER = "master"
    HINTS = "hints"
    ANALYSIS = "analysis"


DRAIN_TASK = "core.drain"

# By item of work: the request id and game id of the latest message about it.
_log_contexts: dict[str, tuple[str, str]] = {}
_MAX_LOG_CONTEXTS = 2000

# A process counts as busy once it has had this many messages for the archive within this time.
_BUSY_REQUESTS, _BUSY_SECONDS, _DELAY_SECONDS = 15, 10, 3
_archive_requests: deque[float] = deque(maxlen=_BUSY_REQUESTS)  # The times of the latest.
_archive_delay = threading.Lock()  # It is held while a delayed message waits.


def notify(queue: Queue, item: str = "") -> None:
    """Tell a worker on this queue to look for work that is due. `item` is used only for the log.

    The message may be lost, so the work must be recorded where the clock process will notice it.
    A busy process sends the archive only one message in 3 s. The clock process sends two a second, so the
    work runs in batches.
    """
    if queue is not Queue.ARCHIVE or not _count_archive_request():
        _send_soon(queue, item)
    elif _archive_delay.acquire(blocking=False):
        threading.Timer(_DELAY_SECONDS, _send_delayed).start()


def _count_archive_request() -> bool:
    """Return whether this process is now busy."""
    _archive_requests.append(now := time.monotonic())
    return len(_archive_requests) == _BUSY_REQUESTS and now - _archive_requests[0] < _BUSY_SECONDS


def _send_delayed() -> None:
    _archive_delay.release()
    _send(Queue.ARCHIVE, "", {"sent_at": time.time()})


def _send_soon(queue: Queue, item: str = "") -> None:
    headers = {"sent_at": time.time(), "request_id": logs.request_id.get(), "game_id": logs.game_id.get()}
    _sender.submit(_send, queue, item, headers)


def notify_if_idle(queue: Queue) -> None:
    """As `notify`, unless a message is already waiting. Messages then never pile up while no worker runs."""
    if not get_redis().llen(queue):
        _send_soon(queue)


def set_log_context(task: Any, **signal: object) -> None:
    """Runs before each task, so that its log lines name the request and the game that led to it."""
    logs.request_id.set(task.request.get("request_id") or "")
    logs.game_id.set(task.request.get("game_id") or "")


def save_log_context(item: str) -> None:
    """Remember which request led to an item, because it may run later, or under another message."""
    _log_contexts.pop(item, None)
    _log_contexts[item] = logs.request_id.get(), logs.game_id.get()
    if len(_log_contexts) > _MAX_LOG_CONTEXTS:
        del _log_contexts[next(iter(_log_contexts))]


def restore_log_context(item: str) -> None:
    request_id, game_id = _log_contexts.get(item, ("", ""))
    logs.request_id.set(request_id)
    logs.game_id.set(game_id)


def report_waiting(queue: Queue, due_times: Sequence[float], seconds_valid: int) -> None:
    """A worker takes each message at once, so it must itself report the tasks that it has yet to start."""
    if due_times:
        get_redis().set(f"waiting:{queue}", f"{len(due_times)} {min(due_times)}", ex=seconds_valid)


def measure_waiting(queue: Queue) -> tuple[int, float]:
    """Return how many messages and tasks are waiting, and for how many seconds the oldest has."""
    pipeline, now = get_redis().pipeline(), time.time()
    messages, oldest, reported = pipeline.llen(queue).lindex(queue, -1).get(f"waiting:{queue}").execute()
    tasks, due_at = reported.split() if reported else (0, now)
    sent_at = json.loads(oldest)["headers"].get("sent_at", now) if oldest else now
    return messages + int(tasks), max(0.0, now - min(float(due_at), float(sent_at)))


def _send(queue: Queue, item: str, headers: dict[str, Any]) -> None:
    try:
        with current_app.producer_pool.acquire(block=True) as producer:
            assert producer.connection
            producer.connection.ensure_connection(max_retries=0)
            current_app.send_task(
                DRAIN_TASK,
                (queue, item),
                queue=queue.value,
                headers=headers,
                producer=producer,
                ignore_result=True,
            )
    except Exception as error:
        logger.warning("Could not send a task to the %s queue: %s", queue, error)
