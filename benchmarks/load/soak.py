"""Hold a crowd for half an hour, and print each minute whatever might be growing."""

import argparse
import secrets
from contextlib import aclosing
from random import Random

import httpx
import uvloop
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.load.crowd import Crowd
from benchmarks.load.measurement import raise_file_limit
from benchmarks.load.scripts import write_scripts
from benchmarks.support.cluster import Cluster, Role

_BACKLOGS = ("games:unsaved", "games:unannounced", "games:unexplored", "games:computer-turns")
_SAMPLED_PLAYERS = 200
_METRICS_TOKEN = secrets.token_hex()


def describe_memory(crowd: Crowd) -> str:
    """Idempotency records are shown apart, since they are kept for a day. Their size is from a sample."""
    with crowd.cluster.connect_to_redis() as redis:
        sample = Random(0).sample(crowd.accounts, _SAMPLED_PLAYERS)
        records = sum(redis.memory_usage(f"receipt:{each.id}", samples=0) or 0 for each in sample)
        records *= len(crowd.accounts) / _SAMPLED_PLAYERS
        rest = redis.info("memory")["used_memory"] - records
        owed = ", ".join(f"{key} {redis.zcard(key)}" for key in _BACKLOGS)
        messages = sum(map(redis.llen, ("archive", "computer", "analysis")))
    roles = ", ".join(
        f"{role} {crowd.cluster.read_bytes(role) / 1e6:.0f}" for role in (Role.WEB, Role.WORKER, Role.CLOCK)
    )
    return (
        f"MB: {roles}, Redis {rest / 1e6:.0f} and {records / 1e6:.0f} of records; {owed}; {messages} messages"
    )


def read_longest_pause_ms(urls: list[str]) -> float:
    headers = {"Authorization": f"Bearer {_METRICS_TOKEN}"}
    with httpx.Client(headers=headers, trust_env=False, timeout=30) as http:
        pages = [http.get(f"{url}/metrics").raise_for_status().text for url in urls]
    families = (family for page in pages for family in text_string_to_metric_families(page))
    return 1000 * max(
        each.samples[0].value for each in families if each.name == "openfour_longest_gc_seconds"
    )


async def soak(game_count: int, minutes: int) -> None:
    scripts = write_scripts()
    env = {"OPENFOUR_MAX_GAMES": str(2 * game_count), "OPENFOUR_METRICS_TOKEN": _METRICS_TOKEN}
    with Cluster(webs=2, workers=1, clocks=1, env=env) as cluster:
        async with aclosing(Crowd(cluster, scripts)) as crowd:
            await crowd.grow(game_count)
            for minute in range(1, minutes + 1):
                await crowd.measure(60)
                pause_ms = read_longest_pause_ms(cluster.urls)
                print(
                    f"  Minute {minute}: {describe_memory(crowd)}; longest collection {pause_ms:.0f} ms",
                    flush=True,
                )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load.soak", description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="(default: %(default)s)")
    parser.add_argument("--minutes", type=int, default=30, help="(default: %(default)s)")
    options = parser.parse_args()
    raise_file_limit()
    uvloop.run(soak(options.games, options.minutes))


if __name__ == "__main__":
    main()
