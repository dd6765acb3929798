"""A hash of a position that stays the same when it is turned, mirrored or shifted, or its colours swapped.

It is a sum over every pair of stones, of a random weight for their offset and for whether their colours
match. So the hash of a position with one stone more, or two fewer, follows from the weights of their pairs.
"""

import hashlib
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, combinations, product

from apps.games.domain.game import Game
from apps.games.domain.policies import POLICIES
from apps.games.domain.terms import RATED_SIZE
from engine.rules import PASS, Board, Color
from engine.rules.rule_sets import RULE_SETS

_POSITIONS_PER_GAME = 3  # The present one, and those just before it.
_MIN_STONES = min(filter(None, (policy.protected_from_stones for policy in POLICIES.values())))
_MAX_STONES = RATED_SIZE**2
_MAX_STONES_FOR_PAIRS = 60  # Removing every pair of stones takes time with the square of their number.

# A stone is coded as one number, such that the difference of two codes tells their offset and their colours.
_ROW_STEP, _WHITE_STEP = 64, 64 * 64
_SPAN = max(rule_set.sizes[-1] for rule_set in RULE_SETS.values())


def advance_fingerprints(game: Game, board: Board) -> tuple[int, ...]:
    """Return the game's `fingerprints` after the move that gave this board."""
    if not game.rated or board.moves[-1] is PASS or len(board.stones) < game.policy.protected_from_stones:
        return game.fingerprints
    if not game.fingerprints:
        return (hash_board(board),)
    *others, code = _encode(board)
    latest = game.fingerprints[-1] + _weigh_pairs(code, others)
    return (*game.fingerprints, latest)[-_POSITIONS_PER_GAME:]


def hash_board(board: Board) -> int:
    return _hash_each_prefix(_encode(board))[-1]


def list_nearby(board: Board, look_back: int) -> set[int]:
    """The fingerprints of the position, of it with one or two stones fewer, and of `look_back` before it."""
    codes = _encode(board)
    if len(codes) < _MIN_STONES:
        return set()
    prefixes = _hash_each_prefix(codes[:_MAX_STONES])
    found = set(prefixes[max(_MIN_STONES, len(codes) - look_back) :])
    if len(codes) <= _MAX_STONES:
        weights, whole = _build_weights(), prefixes[-1]
        shares = {code: _weigh_pairs(code, codes) - weights[0] for code in codes}
        found.update(whole - share for share in shares.values())
        if len(codes) <= _MAX_STONES_FOR_PAIRS:
            found.update(whole - shares[a] - shares[b] + weights[a - b] for a, b in combinations(codes, 2))
    return found


def _encode(board: Board) -> list[int]:
    stones, white = board.stones.items(), Color.WHITE
    return [column + _ROW_STEP * row + _WHITE_STEP * (color is white) for (column, row), color in stones]


def _hash_each_prefix(codes: Sequence[int]) -> list[int]:
    """Item n is the hash of the first n stones."""
    return list(
        accumulate((_weigh_pairs(code, codes[:count]) for count, code in enumerate(codes)), initial=0)
    )


def _weigh_pairs(code: int, others: Sequence[int]) -> int:
    weights = _build_weights()
    return sum([weights[code - other] for other in others])


@cache
def _build_weights() -> dict[int, int]:
    """The weight of each difference between two codes. Games store sums of them, so they must not change."""

    def weigh(x: int, y: int, color: int) -> int:
        text = f"{sorted((abs(x), abs(y)))} {abs(color)}"
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:6])

    offsets = product(range(1 - _SPAN, _SPAN), range(1 - _SPAN, _SPAN), (-1, 0, 1))
    return {x + _ROW_STEP * y + _WHITE_STEP * color: weigh(x, y, color) for x, y, color in offsets}
