"""The `play` command: fills a folder with the engine's own games."""

import math
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from engine.rules import Rules
from engine.search.board.tables import build_tables
from engine.search.network.weights import Weights
from training.games import VARIANTS, Games, list_game_files, read_games, write_games
from training.self_play import SelfPlay

_POSITIONS_PER_FILE = 5000


def merge_games(games: Iterable[Games]) -> list[Games]:
    """Join the games of each variant."""
    by_variant = defaultdict(list)
    for variant, plies in games:
        by_variant[variant].append(plies)
    return [Games(variant, np.concatenate(parts)) for variant, parts in by_variant.items()]


def play(
    folder: Path,
    weights: Weights,
    positions: int,
    nodes: int,
    threads: int,
    positions_per_file: int = _POSITIONS_PER_FILE,
) -> None:
    """Add games until the folder holds this many labelled positions. A stopped run continues where it was."""
    tables = {rules: build_tables(rules, weights) for rules in Rules}
    files = list_game_files(folder)
    missing = positions - sum(int(read_games(path).is_labelled.sum()) for path in files)

    def play_file(number: int) -> None:
        variant = VARIANTS[number % len(VARIANTS)]
        player, games, labelled = SelfPlay(variant, tables[variant.rules], nodes), [], 0
        while labelled < positions_per_file:
            games.append(player.play_game())
            labelled += int(games[-1].is_labelled.sum())
        write_games(folder, *merge_games(games))

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(play_file, range(len(files), len(files) + math.ceil(missing / positions_per_file))))
