"""Run the fault test with `python -m benchmarks.faults`. It exits with status 1 if it finds a violation."""

import json
import shutil
import sys
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from functools import partial
from pathlib import Path

from pydantic_core import to_json

from benchmarks.faults import summary
from benchmarks.faults.checks.checker import check
from benchmarks.faults.history import Json
from benchmarks.faults.nemesis import plan, volume
from benchmarks.faults.nemesis.cluster import FaultCluster
from benchmarks.faults.runner import People, run_workload

_RELEASE = "814a809"  # Release 0.1.0.
_FAULTS_TO_A_GAME, _FAULTS_TO_A_LEAVER = 3, 8
_MAX_EXAMPLES = 20


def main() -> None:
    options = _parse_options()
    results = (
        [json.loads(line) for line in options.results.read_text().splitlines()]
        if options.results and options.results.exists()
        else []
    )
    for seed in options.seeds:
        results.append(result := {"seed": seed} | _run_seed(seed, options))
        if options.results:
            with options.results.open("a") as file:
                print(json.dumps(result), file=file)
    totals = summary.add_up(result["counts"] for result in results)
    if len(results) != 1 or not options.seeds:
        seeds, seconds = [result["seed"] for result in results], sum(result["seconds"] for result in results)
        print(f"Seeds {seeds} together, in {seconds} s", *summary.format_counts(totals), sep="\n")
    sys.exit(bool(totals["Violations"]))


def _parse_options() -> Namespace:
    parser = ArgumentParser(prog="python -m benchmarks.faults", description="Play games through faults.")
    parser.add_argument("--seeds", type=int, nargs="*", default=[1], help="each fixes the faults of one run")
    parser.add_argument("--faults", type=int, default=200, help="in each run (default: %(default)s)")
    parser.add_argument("--players", type=int, default=4, help="who seek live games (default: %(default)s)")
    parser.add_argument("--no-disks", action="store_true", help="leave out the faults that need root")
    parser.add_argument("--no-upgrade", action="store_true", help=f"do not begin on commit {_RELEASE}")
    parser.add_argument(
        "--results", type=Path, metavar="FILE", help="add each run to it, and total all that it has"
    )
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for each run's logs and history")
    options = parser.parse_args()
    if options.players < 2:
        parser.error("a game takes two players")
    if options.seeds and not options.no_disks and (refusal := volume.explain_refusal()):
        parser.error(f"power loss and a full disk cannot be tested: {refusal}. Use --no-disks.")
    return options


def _run_seed(seed: int, options: Namespace) -> Json:
    actions = [each for each in plan.ACTIONS if not (options.no_disks and each in plan.DISK_ACTIONS)]
    faults = [] if options.no_upgrade else plan.plan_upgrade(seed)
    faults += plan.plan_faults(seed, options.faults - len(faults), actions)
    keep, began = options.keep and options.keep / str(seed), time.monotonic()
    with FaultCluster(
        has_volumes=not options.no_disks, release=None if options.no_upgrade else _RELEASE
    ) as cluster:
        try:
            people = People.take(
                cluster.create_accounts, players=options.players, leavers=len(faults) // _FAULTS_TO_A_LEAVER
            )
            games, report = len(faults) // _FAULTS_TO_A_GAME, partial(print, file=sys.stderr)
            history = run_workload(
                cluster, people, faults, games=games, seed=seed, awaits_arenas=True, report=report
            )
        finally:
            if keep:
                keep.mkdir(parents=True, exist_ok=True)
                for node in cluster.nodes:
                    shutil.copy(node.log, keep)
        tracebacks = Counter(summary.list_tracebacks(cluster))
    if keep:
        (keep / "history.json").write_bytes(to_json(history, inf_nan_mode="constants"))
    violations, seconds = check(history), round(time.monotonic() - began)
    counts = {"Tracebacks": tracebacks} | summary.count(history, faults, violations)
    examples = (f"  {promise}: {evidence}" for promise, evidence in violations[:_MAX_EXAMPLES])
    print(f"Seed {seed}, in {seconds} s", *summary.format_counts(counts), *examples, "", sep="\n", flush=True)
    return {"seconds": seconds, "counts": counts}


if __name__ == "__main__":
    main()
