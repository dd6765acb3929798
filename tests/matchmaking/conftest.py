from itertools import count

import pytest

_clocks = count(1000)


@pytest.fixture
def terms():
    """A pool that no other test's seekers are in."""
    return {"clock": {"initial": next(_clocks), "increment": 0}}
