import time

import pytest

from apps.core.ids import generate_id
from apps.core.redis.client import get_redis
from apps.core.work.budgets import CpuBudget

pytestmark = pytest.mark.one_database


def spend(budget, seconds):
    with budget.spending():
        until = time.thread_time() + seconds
        while time.thread_time() < until:
            pass


def test_work_beyond_the_burst_must_be_earned_before_any_more_is_done(storage_access):
    budget = CpuBudget(generate_id(), seconds_an_hour=0.1, burst_seconds=3600)
    spend(budget, 0.05)
    assert budget.has_room()
    spend(budget, 0.15)
    assert not budget.has_room()
    assert 7000 < get_redis().ttl(budget.key) < 9000
    get_redis().delete(budget.key)


def test_a_budget_of_nothing_never_has_room(storage_access):
    assert not CpuBudget(generate_id(), seconds_an_hour=0).has_room()
