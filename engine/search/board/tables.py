"""The read-only tables of one rule set: its rules, its line patterns and the network's weights."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from engine.rules import Color, Rules
from engine.rules.rule_sets import RULE_SETS
from engine.search.board.shapes import FIVE, FOUR, KEYS, OPEN_FOUR, OPEN_THREE, REACH, SHAPES, build_patterns
from engine.search.jit.kernel import Struct
from engine.search.network.weights import MAX_PATTERNS, Network, Weights, load_network, read_weights
from engine.search.parameters import TUNED, Parameters

# A point's threat is the sum of these over its four lines. Four of one kind add up to less than the next,
# so 2 to 4 means two threes, 6 to 9 a four and a three, and 10 to 44 two fours or an open four.
MAKES_THREE, MAKES_FOUR, MAKES_FIVE = 1, 5, 45
MAKES_THREE_THREE, MAKES_FOUR_THREE, MAKES_TWO_FOURS = 2, 6, 10


class Tables(Struct):
    """What kernels read and never write. Threads and forked processes share one for each rule set."""

    black_has_fouls: Annotated[bool, "?"]
    closed_five_wins: Annotated[bool, "?"]
    # How many cells on each side of a point decide its pattern. The fifth matters only if some fives do not
    # win. Leaving it out of the keys keeps more of them in the CPU cache.
    reach: Annotated[int, "i8"]
    patterns: Annotated[NDArray[np.uint16], f"({KEYS + 1},)u2"]  # By key. The one after the last key is 0.
    # By pattern: what black's stone would threaten along the line, and in the high byte what white's would.
    threats: Annotated[NDArray[np.uint16], f"({MAX_PATTERNS},)u2"]
    shapes: Annotated[NDArray[np.int8], f"({MAX_PATTERNS},2)i1"]  # Indexed by pattern and side.
    network: Network
    parameters: Parameters


@cache
def load_tables(rules: Rules) -> Tables:
    """The tables with the released weights, which are built once for each rule set."""
    return build_tables(rules, read_weights())


def build_tables(rules: Rules, weights: Weights) -> Tables:
    """New tables with the given weights."""
    tables, rule_set, patterns = Tables.allocate(), RULE_SETS[rules], build_patterns(rules)
    tables.black_has_fouls = rule_set.black_has_fouls
    tables.closed_five_wins = rule_set.closed_five_wins
    every_five_wins = rule_set.overline_wins_for == frozenset(Color) and rule_set.closed_five_wins
    tables.reach = reach = REACH - every_five_wins
    keys = np.arange(1 << 4 * reach)
    tables.patterns[keys] = patterns.by_key[keys << 2 * (REACH - reach)]

    threats = np.zeros(SHAPES, np.int32)
    threats[[OPEN_THREE, FOUR, OPEN_FOUR, FIVE]] = MAKES_THREE, MAKES_FOUR, MAKES_TWO_FOURS, MAKES_FIVE
    black, white = threats[patterns.shapes].T
    tables.threats[: len(black)] = black | white << 8
    tables.shapes[: len(patterns.shapes)] = patterns.shapes
    load_network(tables.network, weights, rules)
    set_parameters(tables, TUNED)
    return tables


def set_parameters(tables: Tables, values: Mapping[str, int]) -> None:
    """Overwrite the search's parameters, by name."""
    for name, value in values.items():
        setattr(tables.parameters, name, value)
