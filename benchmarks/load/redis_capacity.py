"""Sends one Redis the server's own commits, prepared beforehand, as fast as it takes them.

It runs with a cluster's settings. Its arguments are the scripts, as JSON, and the pid of that Redis.
"""

import secrets
import sys
import time
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

import django
import psutil
import uvloop
from pydantic import TypeAdapter

from benchmarks.load.measurement import run_concurrently
from benchmarks.load.scripts import Script, vary

if TYPE_CHECKING:
    from apps.core.redis.client import ScriptCall

_GAMES, _AT_ONCE = 2000, 200


def prepare_commits(script: Script) -> list["ScriptCall"]:
    """Each has an idempotency record. None has its decision's age checked, since that is long past."""
    from apps.accounts.identity import Identity, PlayerKind
    from apps.core.ids import generate_id
    from apps.core.redis.idempotency import IdempotencyRecord
    from apps.games.domain.commands import Move
    from apps.games.domain.decide import decide
    from apps.games.domain.moment import Moment
    from apps.games.domain.new_games import set_up_game_between_people
    from apps.games.domain.terms import Entrant, Terms
    from apps.games.schemas.game import serialize_events
    from apps.games.storage import store

    players = [Identity(id=generate_id(), kind=PlayerKind.ACCOUNT, name=generate_id()) for _ in range(2)]
    black, white = (Entrant(player=each, rating=1500, provisional=True) for each in players)
    game = set_up_game_between_people(Terms(), black, white, moment := Moment(round(1000 * time.time())))
    commits = [store.commit(game, expected_version=0)]
    for ply, point in enumerate(script.moves):
        decision = decide(game, Move(point=point), mover := players[ply % 2].id, moment)
        events = list(serialize_events(game, decision.steps, moment.now_ms))
        record, is_live = IdempotencyRecord.create(mover, secrets.token_hex(), point), decision.game.is_live
        commits.append(
            store.commit(decision.game, game.version, events, record, sender_id=mover, is_listed=is_live)
        )
        game = decision.game
    return commits


async def measure_redis(scripts: Sequence[Script], server: psutil.Process) -> None:
    from apps.core.redis.pubsub import pubsub

    async def play(commits: list["ScriptCall"]) -> None:
        with pubsub.listen(commits[0].keys[0], lambda message: None):
            for commit in commits:
                assert await commit.run_async() == 0

    rng = Random(0)
    games = [prepare_commits(vary(rng.choice(scripts), rng)) for _ in range(_GAMES)]
    count, began, cpu_seconds = sum(map(len, games)), time.monotonic(), -sum(server.cpu_times()[:2])
    await run_concurrently(play, games, _AT_ONCE)
    seconds, cpu_seconds = time.monotonic() - began, cpu_seconds + sum(server.cpu_times()[:2])
    print(
        f"One Redis took {count} commits at {count / seconds:.0f} a second,"
        f" on {cpu_seconds / seconds:.2f} of a core: {1e6 * cpu_seconds / count:.0f} µs each"
    )


if __name__ == "__main__":
    django.setup()  # Models cannot be imported until Django is set up.
    uvloop.run(
        measure_redis(TypeAdapter(list[Script]).validate_json(sys.argv[1]), psutil.Process(int(sys.argv[2])))
    )
