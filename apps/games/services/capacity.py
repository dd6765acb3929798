"""Refuses new games when the server is full, so that the live ones stay responsive, or before a restart."""

from collections import Counter
from collections.abc import Sequence

from django.conf import settings

from apps.core.problems import Code, Problem
from apps.core.redis.client import Script, get_redis
from apps.core.redis.liveness import DRAINING_KEY
from apps.core.work.callers import Caller, find_callers
from apps.games.domain.policies import POLICIES, GameKind
from apps.games.storage import recovery, store
from apps.games.storage.indexes import BETWEEN_PEOPLE, DueSet
from engine.text import Text

MAX_OWED_TURNS, MAX_COUNTED_PER_NETWORK = 1000, 100

_RETRY_SECONDS = 10

_COUNT_FREE_SLOTS = Script("""
return redis.call('EXISTS', KEYS[1]) == 1 and 0 or math.max(0, ARGV[1] - redis.call('ZCARD', KEYS[2]))
""")


def start_draining(seconds: int) -> None:
    """Start no live game between people for this long."""
    get_redis().set(DRAINING_KEY, 1, ex=seconds)


def stop_draining() -> None:
    get_redis().delete(DRAINING_KEY)


def is_draining() -> bool:
    return bool(get_redis().exists(DRAINING_KEY))


def count_games_between_people() -> int:
    return int(get_redis().zcard(BETWEEN_PEOPLE))


def count_free_slots() -> int:
    """How many more live games between people may start. Concurrent starts can pass the limit by a few."""
    return int(_COUNT_FREE_SLOTS([DRAINING_KEY, BETWEEN_PEOPLE], settings.MAX_GAMES).run())


def check_people_capacity(kind: GameKind) -> None:
    recovery.check_restored()
    if POLICIES[kind].stays_in_redis and not count_free_slots():
        if is_draining():
            raise _unavailable(Text("The server is about to restart. Try again in a few minutes."))
        raise _unavailable(Text("The server has as many games as it can hold. Try again shortly."))


def check_computer_capacity(caller: Caller) -> None:
    """A game that waits for its player costs nothing, so it is the computer's backlog that counts.

    Only so many of each network's turns count against other networks, so that one cannot shut out the rest.
    """
    if get_redis().zcard(DueSet.COMPUTER_TURNS) < MAX_OWED_TURNS:
        return
    counts = _count_turns_by_network(get_redis().zrange(DueSet.COMPUTER_TURNS, 0, 2 * MAX_OWED_TURNS))
    counted = sum(min(count, MAX_COUNTED_PER_NETWORK) for count in counts.values())
    if counted >= MAX_OWED_TURNS or counts[caller.network] >= MAX_COUNTED_PER_NETWORK:
        raise _unavailable(Text("The computer has as many games as it can keep up with. Try again shortly."))


def _count_turns_by_network(game_ids: Sequence[str]) -> Counter[str]:
    """A game that cannot be read counts as a network of its own."""
    players = {game_id: game.player_ids[0] for game_id, game in store.read_games(game_ids).items()}
    callers = find_callers(players.values())
    return Counter(callers[players[each]].network if each in players else each for each in game_ids)


def _unavailable(detail: Text) -> Problem:
    return Problem(Code.UNAVAILABLE, detail, retry_after=_RETRY_SECONDS)
