"""Victory by continuous fours: every attacking move leaves the defender one reply."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from engine.search.kernel import Record, kernel
from engine.search.position import (
    MAKES_FIVE,
    MAKES_FOUR,
    MAKES_TWO_FOURS,
    Position,
    find_five_near,
    find_threat,
    locate_cell,
    toggle_stone,
)
from engine.search.shapes import Bytes

# UNKNOWN: no win within the depth and the nodes allowed, but one may lie beyond.
FAILS, UNKNOWN, WINS = range(3)

MAX_FOURS = 200  # Each takes two of at most 400 points.
_ANY_DEPTH = 255
_SLOTS = 1 << 16


class VcfSearch(Record):
    nodes_left: Annotated[int, "i8"]
    length: Annotated[int, "i8"]  # Of the winning line, which ends with the five.
    line: Annotated[NDArray[np.int16], f"({2 * MAX_FOURS + 3},)i2"]
    # Positions without a win: the key, with the depth that was searched in its low byte.
    failures: Annotated[NDArray[np.int64], f"({_SLOTS},)i8"]


@kernel
def _attack(search: VcfSearch, position: Position, shapes: Bytes, side: int, ply: int, depth: int) -> int:
    """Look for a win in at most `depth` more fours. The attacker has no five to play."""
    defender = 1 - side
    counter_fours = position.counts[defender, MAKES_FIVE]
    if counter_fours > 1 or not position.counts[side, MAKES_FOUR:MAKES_FIVE].any():
        return FAILS
    if depth == 0 or search.nodes_left <= 0:
        return UNKNOWN

    key = (position.key >> 8) ^ side
    slot = key % _SLOTS
    if search.failures[slot] >> 8 == key and search.failures[slot] & 255 >= depth:
        return FAILS if search.failures[slot] & 255 == _ANY_DEPTH else UNKNOWN

    # Under a counter-four the only move is its block, and that must be a four too.
    # Otherwise two fours at once cannot be stopped, and nothing else need be tried.
    start = locate_cell(0, 0)
    if counter_fours:
        cell = find_threat(position, defender, MAKES_FIVE, start)
        if position.threats[side, cell] < MAKES_FOUR:
            return FAILS
    else:
        cell = find_threat(
            position, side, MAKES_TWO_FOURS if position.counts[side, MAKES_TWO_FOURS] else MAKES_FOUR, start
        )

    verdict = FAILS
    while cell:
        search.nodes_left -= 1
        toggle_stone(position, shapes, cell, side)
        block = find_five_near(position, side, cell)
        toggle_stone(position, shapes, block, defender)
        if position.counts[side, MAKES_FIVE]:
            search.line[ply + 2] = find_five_near(position, side, cell)
            search.length = ply + 3
            verdict = WINS
        else:
            verdict = max(verdict, _attack(search, position, shapes, side, ply + 2, depth - 1))
        toggle_stone(position, shapes, block, defender)
        toggle_stone(position, shapes, cell, side)
        if verdict == WINS:
            search.line[ply], search.line[ply + 1] = cell, block
            return WINS
        cell = 0 if counter_fours else find_threat(position, side, MAKES_FOUR, cell + 1)

    if search.nodes_left > 0:
        search.failures[slot] = key << 8 | (_ANY_DEPTH if verdict == FAILS else depth)
    return verdict


@kernel
def solve_vcf(search: VcfSearch, position: Position, shapes: Bytes, side: int) -> int:
    """Judge the side to move's attack. A win leaves a shortest line in `search`."""
    if position.counts[side, MAKES_FIVE]:
        search.line[0] = find_threat(position, side, MAKES_FIVE, 0)
        search.length = 1
        return WINS
    for depth in range(1, MAX_FOURS + 1):
        verdict = _attack(search, position, shapes, side, 0, depth)
        if verdict != UNKNOWN or search.nodes_left <= 0:
            return verdict
    return UNKNOWN
