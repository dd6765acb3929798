"""The `tune` command: tunes the search's parameters by SPSA.

Each step moves every parameter up or down at random, plays that setting against its mirror image with both
colours, and shifts all the parameters towards the winner.
"""

import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from threading import Lock

import numpy as np

from engine.search.alphabeta import iterative_deepening
from engine.search.board.position import toggle_stone
from engine.search.board.shapes import Int64s
from engine.search.board.tables import Tables, build_tables, set_parameters
from engine.search.jit.intrinsics import read_clock_ns
from engine.search.jit.kernel import kernel
from engine.search.move_ordering import FACING_FOUR, classify_danger
from engine.search.network.weights import Weights
from engine.search.scores import PROVED
from engine.search.state import MAX_PLY, UNLIMITED, Search, begin_search
from training.games import VARIANTS
from training.sampling import has_quick_win, prepare_search, sample_opening, toggle_stones

_DECISIVE_SCORE = 650  # A game ends once both sides agree that one leads by this much.
_MAX_PLIES = 70  # A longer game counts as a draw.
_STEP_SHARE, _MIN_STEP = 0.35, 4  # A parameter is perturbed by this share of its starting value.
_FIRST_RATE, _LAST_RATE = 0.009, 0.003  # A net win moves each parameter by this share of its perturbation.


def tune(
    start: Mapping[str, int], weights: Weights, seconds: float, move_ms: float, threads: int
) -> tuple[dict[str, int], int]:
    """The tuned parameters, and the number of games played. Each thread plays one of the 15×15 variants."""
    values = np.array(list(start.values()), float)
    steps, lock, started = np.maximum(_STEP_SHARE * values, _MIN_STEP), Lock(), time.monotonic()
    variants = [variant for variant in VARIANTS if variant.size == 15]

    def name_values(numbers: np.ndarray) -> dict[str, int]:
        return {name: round(number) for name, number in zip(start, numbers, strict=True)}

    def play_pairs(thread: int) -> int:
        rules, size = variants[thread % len(variants)]
        tables = [build_tables(rules, weights) for _ in range(2)]
        plus, minus = ((prepare_search(each, size), each) for each in tables)
        cells, rng, games = np.zeros(_MAX_PLIES, np.int64), np.random.default_rng(), 0
        while (progress := (time.monotonic() - started) / seconds) < 1:
            shift = steps * rng.choice((-1, 1), len(steps))
            set_parameters(tables[0], name_values(np.maximum(values + shift, 0)))
            set_parameters(tables[1], name_values(np.maximum(values - shift, 0)))
            length, move_ns = sample_opening(cells, *plus), int(move_ms * 1e6)
            net_wins = _play_game(*plus, *minus, cells, length, move_ns)
            net_wins -= _play_game(*minus, *plus, cells, length, move_ns)
            with lock:
                rate = _FIRST_RATE + progress * (_LAST_RATE - _FIRST_RATE)
                np.maximum(values + rate * net_wins * shift, 0, out=values)
            games += 2
        return games

    with ThreadPoolExecutor(threads) as pool:
        games = sum(pool.map(play_pairs, range(threads)))
    return name_values(values), games


@kernel
def _play_game(
    black: Search,
    black_tables: Tables,
    white: Search,
    white_tables: Tables,
    cells: Int64s,
    length: int,
    move_ns: int,
) -> int:
    """Play on from the first `length` cells until a result is proved: 1 for black, -1 for white, or 0."""
    toggle_stones(black, black_tables, cells[:length])
    toggle_stones(white, white_tables, cells[:length])
    result = lead = 0
    while length < _MAX_PLIES:
        side = length % 2
        search, tables = (white, white_tables) if side else (black, black_tables)
        if has_quick_win(search, tables, side):
            result = 1 - 2 * side
            break
        is_forced = tables.closed_five_wins and classify_danger(search.position, tables, side) == FACING_FOUR
        before_last = cells[length - 2] if length > 1 else 0
        begin_search(search, UNLIMITED, read_clock_ns() + move_ns, cells[length - 1], before_last)
        iterative_deepening(search, tables, side, 1 if is_forced else MAX_PLY)
        previous_lead, lead = lead, (1 - 2 * side) * search.score
        is_decisive = (
            min(lead, previous_lead) > _DECISIVE_SCORE or max(lead, previous_lead) < -_DECISIVE_SCORE
        )
        if abs(lead) > PROVED or is_decisive or not search.line[0]:
            result = (lead > 0) - (lead < 0)
            break
        cells[length] = search.line[0]
        toggle_stone(black.position, black_tables, cells[length], side)
        toggle_stone(white.position, white_tables, cells[length], side)
        length += 1
    toggle_stones(black, black_tables, cells[:length])
    toggle_stones(white, white_tables, cells[:length])
    return result
