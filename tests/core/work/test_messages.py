from threading import Lock
from types import SimpleNamespace
from unittest.mock import Mock

from apps.core.redis import queues
from apps.core.redis.queues import Queue


def test_only_a_rush_of_messages_for_the_archive_is_replaced_by_one(monkeypatch):
    sent, clock = [], SimpleNamespace(now=10**9)
    monkeypatch.setattr(queues, "_archive_requests", queues.deque(maxlen=15))
    monkeypatch.setattr(queues, "_send_soon", lambda queue, item: sent.append(queue))
    monkeypatch.setattr(queues, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(queues, "_archive_delay", Lock())
    monkeypatch.setattr(queues, "threading", SimpleNamespace(Timer=(timer := Mock())))

    def count_sent(queue, seconds_apart):
        sent.clear()
        for _ in range(30):
            clock.now += seconds_apart
            queues.notify(queue)
        return len(sent)

    assert (count_sent(Queue.ARCHIVE, 0.01), timer.call_count) == (14, 1)
    assert count_sent(Queue.COMPUTER, 0.01) == 30
    assert count_sent(Queue.ARCHIVE, 11) == 30
