"""The state of one search, and the node counting and limits that alpha-beta and the solvers share."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from engine.search.board.position import CELLS, MAX_POINTS, Position, toggle_stone
from engine.search.board.tables import Tables
from engine.search.jit.intrinsics import call_address, read_clock_ns
from engine.search.jit.kernel import Struct, kernel
from engine.search.network.accumulator import Accumulator
from engine.search.solvers.vcf import VcfSearch
from engine.search.transposition import AGES, SLOT_BYTES, TranspositionTable

MAX_PLY = 128

UNLIMITED = (1 << 63) - 1

_NODES_BETWEEN_CHECKS = 256
_NODES_BETWEEN_CHECKPOINTS = 4096


class Search(Struct):
    """Everything that a search writes. Each thread needs its own."""

    nodes: Annotated[int, "i8"]  # A node is one stone placed.
    node_limit: Annotated[int, "i8"]
    deadline_ns: Annotated[int, "i8"]
    # The search stops this far short of its limits, which keeps the rest for a search that follows it.
    reserved_nodes: Annotated[int, "i8"]
    reserved_ns: Annotated[int, "i8"]
    next_check: Annotated[int, "i8"]  # The node count at which the limits are next checked.
    checkpoint: Annotated[int, "i8"]  # The address of `time_slicing.checkpoint`, or 0 to run without pausing.
    next_checkpoint: Annotated[int, "i8"]  # The node count at which that is next called.
    first_depth_limit: Annotated[int, "i8"]  # The node count from which even depth 1 obeys the limits.
    quick_vcf_limit: Annotated[int, "i8"]  # The node count at which the current quick VCF search gives up.
    extra_depth: Annotated[int, "i8"]  # Added to each iteration's depth, so that threads do different work.
    stopped: Annotated[bool, "?"]
    has_exclusions: Annotated[bool, "?"]  # Whether any root move is excluded.

    # These hold the best result so far.
    depth: Annotated[int, "i8"]
    score: Annotated[int, "i8"]
    line: Annotated[NDArray[np.int16], f"({MAX_PLY + 1},)i2"]  # The principal variation, ended by a 0.

    # These are indexed by ply.
    # The moves played to reach each ply, starting with the two moves before the root.
    path: Annotated[NDArray[np.int64], f"({MAX_PLY + 2},)i8"]
    static_evals: Annotated[NDArray[np.int64], f"({MAX_PLY},)i8"]
    moves: Annotated[NDArray[np.int32], f"({MAX_PLY},{MAX_POINTS + 16})i4"]
    pv_table: Annotated[NDArray[np.int16], f"({MAX_PLY + 1},{MAX_PLY + 1})i2"]

    excluded: Annotated[NDArray[np.uint8], f"({CELLS},)u1"]  # Flags the cells not to play at the root.
    history: Annotated[NDArray[np.int32], f"(2,{CELLS})i4"]  # The history heuristic, by side and cell.
    # These are indexed by side, then by the last move or the one before it, and then by that move's cell.
    corrections: Annotated[NDArray[np.int32], f"(2,2,{CELLS})i4"]  # The correction history.
    refutations: Annotated[NDArray[np.int32], f"(2,2,{CELLS})i4"]  # The latest move to cause a cutoff.
    position: Position
    accumulator: Accumulator
    vcf: VcfSearch
    tt: TranspositionTable  # This must be the last field, because its slots run on past the struct.


def allocate_search(table_mb: int) -> Search:
    """A new search, whose transposition table has the most slots that fit in `table_mb`."""
    slots = 1 << ((table_mb << 20) // SLOT_BYTES).bit_length() - 1
    search = Search.allocate(slots * SLOT_BYTES)
    search.tt.address, search.tt.mask = search.tt.first_slot.ctypes.data, slots - 1
    return search


@kernel
def begin_search(search: Search, node_limit: int, deadline_ns: int, last: int, before_last: int) -> None:
    """Reset the counters and the result. `last` and `before_last` are the cells of the latest moves, or 0."""
    search.node_limit, search.deadline_ns = node_limit, deadline_ns
    search.nodes = search.next_check = search.depth = search.score = search.line[0] = 0
    search.next_checkpoint = _NODES_BETWEEN_CHECKPOINTS
    search.first_depth_limit, search.stopped = UNLIMITED, False
    search.path[0], search.path[1] = before_last, last
    search.tt.age = (search.tt.age + 1) % AGES
    for side in range(2):
        for cell in range(CELLS):
            search.history[side, cell] //= 4
            search.corrections[side, 0, cell] //= 2
            search.corrections[side, 1, cell] //= 2


@contextmanager
def limit_to_share(search: Search, share: float) -> Iterator[None]:
    """Give the block only this share of the nodes and the time that are left."""
    left_ns = max(int(search.deadline_ns) - time.clock_gettime_ns(time.CLOCK_MONOTONIC), 0)
    search.reserved_ns = int(left_ns * (1 - share))
    search.reserved_nodes = int(max(search.node_limit - search.nodes, 0) * (1 - share))
    try:
        yield
    finally:
        search.reserved_ns = search.reserved_nodes = search.next_check = 0
        search.stopped = False


@kernel
def place_stone(search: Search, tables: Tables, cell: int, side: int) -> None:
    """Make a move and count it as a node. `toggle_stone` takes it back."""
    search.nodes += 1
    toggle_stone(search.position, tables, cell, side)


@kernel
def should_stop(search: Search) -> bool:
    """Whether the limit of nodes or time has been reached."""
    if search.nodes >= search.next_check:
        search.next_check = min(search.nodes + _NODES_BETWEEN_CHECKS, search.node_limit)
        if search.checkpoint and search.nodes >= search.next_checkpoint:
            search.next_checkpoint = search.nodes + _NODES_BETWEEN_CHECKPOINTS
            search.deadline_ns += min(call_address(search.checkpoint), UNLIMITED - search.deadline_ns)
        is_late = read_clock_ns() >= search.deadline_ns - search.reserved_ns
        spent = is_late or search.nodes >= search.node_limit - search.reserved_nodes
        # Depth 1 goes on past the limits, so that there is a move to play.
        search.stopped = spent and (search.depth > 0 or search.nodes >= search.first_depth_limit)
    return search.stopped
