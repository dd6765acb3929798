"""Train the engine's network and tune its search. `docs/engine.md` describes the steps."""

import argparse
import json
import os
from pathlib import Path

import numpy as np

from engine.search.network.weights import WEIGHTS_FILE, read_weights
from engine.search.parameters import TUNED
from training.fit import draw_weights, fit, measure_losses, write_weights
from training.games import list_game_files, read_games
from training.play import merge_games, play
from training.tune import tune

_FILES_PER_HELD_OUT = 101  # A prime, so that the held-out files are of every variant.


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--threads", type=int, default=os.cpu_count())
    shared.add_argument("--weights", type=Path, default=WEIGHTS_FILE, help="to play with, or to fit on from")
    commands = parser.add_subparsers(dest="command", required=True)
    playing = commands.add_parser("play", parents=[shared], help="fill a folder with the engine's own games")
    playing.add_argument("folder", type=Path)
    playing.add_argument("--positions", type=int, default=3_000_000, help="that the folder should hold")
    playing.add_argument("--nodes", type=int, default=800, help="for each move")
    fitting = commands.add_parser(
        "fit", parents=[shared], help="fit the network to the games in some folders"
    )
    fitting.add_argument("output", type=Path)
    fitting.add_argument("folders", type=Path, nargs="+")
    fitting.add_argument(
        "--samples", type=int, default=24_000_000, help="positions to learn from, with repeats"
    )
    fitting.add_argument("--rate", type=float, default=0.005, help="the highest learning rate")
    fitting.add_argument("--afresh", action="store_true", help="start from random weights")
    tuning = commands.add_parser(
        "tune", parents=[shared], help="tune the search's parameters, and print them"
    )
    tuning.add_argument("--seconds", type=float, default=600)
    tuning.add_argument("--ms", type=float, default=6, help="for each move")
    return parser.parse_args()


def _fit(options: argparse.Namespace) -> None:
    files = [path for folder in options.folders for path in list_game_files(folder)]
    held_out, rng = files[_FILES_PER_HELD_OUT - 1 :: _FILES_PER_HELD_OUT], np.random.default_rng()
    games = merge_games(read_games(path) for path in files if path not in held_out)
    if not games:
        raise SystemExit("Those folders hold no games. Run `play` first.")
    options.output.parent.mkdir(parents=True, exist_ok=True)
    start = draw_weights(rng) if options.afresh else read_weights(options.weights)
    weights = fit(start, games, options.samples, options.rate, options.threads, rng)
    write_weights(weights, options.output)
    print(f"Wrote {options.output}.")
    for each in merge_games(map(read_games, held_out)):
        (rules, size), (value_loss, policy_loss) = each.variant, measure_losses(weights, each)
        print(
            f"{rules} on {size}×{size}: held-out loss {value_loss:.4f} on values, {policy_loss:.3f} on moves"
        )


def main() -> None:
    """Run one command."""
    options = _parse_options()
    match options.command:
        case "play":
            options.folder.mkdir(parents=True, exist_ok=True)
            play(
                options.folder,
                read_weights(options.weights),
                options.positions,
                options.nodes,
                options.threads,
            )
            print(f"{options.folder} holds at least {options.positions:,} positions.")
        case "fit":
            _fit(options)
        case "tune":
            values, games = tune(
                TUNED, read_weights(options.weights), options.seconds, options.ms, options.threads
            )
            print(f"After {games} games: {json.dumps(values)}")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        raise SystemExit(str(error)) from None
