"""Line patterns: what a stone on a point would make along one line, under each rule set.

A key holds the five cells on each side of the point, at two bits a cell. Keys that give both sides the same
shape and span share one pattern number, and patterns are the network's input.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from engine.rules import Color, Rules
from engine.rules.rule_sets import RULE_SETS
from engine.search.jit.kernel import kernel

Bytes = Annotated[NDArray[np.uint8], "u1"]
Int64s = Annotated[NDArray[np.int64], "i8"]

# A cell holds EMPTY, WALL or a stone. A side is 0 for black and 1 for white, and its stone is `side + 1`.
EMPTY, WALL = 0, 3

# The largest board and a wall REACH deep fit in this width. At two bits a cell, a line is one 64-bit word.
WIDTH = 32

# A five through a point ends at most four cells away, and the cell after that can stop it from winning.
REACH = 5
KEYS = 1 << 4 * REACH

# A shape is what a stone makes along one line. Below FOUR, one more stone in the right place adds 2 to the
# constant, so OPEN_TWO becomes OPEN_THREE. An OPEN_FOUR is any four that a single stone cannot stop.
SHAPES = 10
DEAD, CLOSED_ONE, OPEN_ONE, CLOSED_TWO, OPEN_TWO, CLOSED_THREE, OPEN_THREE, FOUR, OPEN_FOUR, FIVE = range(
    SHAPES
)

# A span encodes one side's stones and free cells within four of the point, in five bits for each direction.
SPANS = 1 << 10


@dataclass(frozen=True)
class Patterns:
    """The distinct line patterns of one rule set."""

    by_key: NDArray[np.int32]  # Each key's pattern. Pattern 0 is reserved for a cell that is not empty.
    shapes: NDArray[np.int64]  # By pattern and side: the shape that the side's stone would make.
    spans: NDArray[np.int64]  # By pattern and side: that side's stones and free cells near the point.


@cache
def build_patterns(rules: Rules) -> Patterns:
    """Derive the patterns from the rule set's definition of a win."""
    shapes = np.zeros((2, KEYS), np.uint8)
    for side, color in enumerate(Color):
        runs = product(range(2 * REACH + 2), (False, True))
        wins = [RULE_SETS[rules].wins(color, length, closed) for length, closed in runs]
        _fill_shapes(shapes[side], side + 1, np.array(wins, np.uint8))
    pattern_codes = np.zeros(KEYS, np.int64)
    _fill_pattern_codes(pattern_codes, shapes[0], shapes[1])
    distinct = np.unique(pattern_codes)
    halves = np.vstack([(0, 0), np.column_stack(np.divmod(distinct, SPANS * SHAPES))])
    return Patterns(
        (np.searchsorted(distinct, pattern_codes) + 1).astype(np.int32), halves % SHAPES, halves // SHAPES
    )


@kernel
def _read_cell(key: int, cell: int) -> int:
    return key >> 2 * cell & 3


@kernel
def _encode_run(key: int, stone: int) -> int:
    """Twice the length of the run through the point, plus one if enemy stones close both its ends."""
    before, after = REACH - 1, REACH
    while before >= 0 and _read_cell(key, before) == stone:
        before -= 1
    while after < 2 * REACH and _read_cell(key, after) == stone:
        after += 1
    enemy = WALL - stone
    closed = before >= 0 and _read_cell(key, before) == enemy and _read_cell(key, after) == enemy
    return 2 * (after - before) + closed


@kernel
def _fill_shapes(shapes: Bytes, stone: int, wins_by_run: Bytes) -> None:
    # Adding a stone raises the key, so in descending order every line that this one can become is done.
    for key in range(KEYS - 1, -1, -1):
        grown, blocked = DEAD, FIVE
        for cell in range(2 * REACH):
            if _read_cell(key, cell) == EMPTY:
                grown = max(grown, shapes[key | stone << 2 * cell])
                blocked = min(blocked, shapes[key | WALL - stone << 2 * cell])
        if wins_by_run[_encode_run(key, stone)]:
            shapes[key] = FIVE
        elif grown == FIVE:
            shapes[key] = OPEN_FOUR if blocked >= FOUR else FOUR
        else:
            shapes[key] = max(grown - 2, DEAD)


@kernel
def _encode_half_span(key: int, stone: int, cell: int, step: int) -> int:
    """A leading 1, then a bit for each of up to four unblocked cells, which is set if the stone is there."""
    half_span = 1
    while half_span < 16 and _read_cell(key, cell) & ~stone == EMPTY:
        half_span = 2 * half_span + (_read_cell(key, cell) == stone)
        cell += step
    return half_span


@kernel
def _fill_pattern_codes(pattern_codes: Int64s, black_shapes: Bytes, white_shapes: Bytes) -> None:
    for key in range(KEYS):
        code = 0
        for stone, shape in ((1, black_shapes[key]), (2, white_shapes[key])):
            before, after = (
                _encode_half_span(key, stone, REACH - 1, -1),
                _encode_half_span(key, stone, REACH, 1),
            )
            span = min(before, after) << 5 | max(before, after) if shape != DEAD else 0
            code = (code * SPANS + span) * SHAPES + shape
        pattern_codes[key] = code
