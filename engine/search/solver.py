"""The kernels' face to plain Python: boards in, points out."""

from engine.rules import PASS, Board, Color, Move, Point
from engine.rules.rule_sets import RULE_SETS
from engine.search.position import WIDTH, Position, lay_out, locate_cell, toggle_stone
from engine.search.shapes import REACH, tabulate_shapes
from engine.search.vcf import WINS, VcfSearch, solve_vcf

# A board full of unrelated fours has more orders to play them in than any search can try.
# Counting nodes rather than time keeps seeded games repeatable.
NODE_LIMIT = 500_000

_SIDES = {Color.BLACK: 0, Color.WHITE: 1}


class Solver:
    """Answers questions about one position. Attack and defence each get `NODE_LIMIT` fours to try."""

    def __init__(self, board: Board) -> None:
        self._side = _SIDES[board.turn]
        self._shapes = tabulate_shapes(board.rules)
        self._search = VcfSearch.allocate()
        self._defence_nodes_left = NODE_LIMIT
        self._position = Position.allocate()
        self._position.black_has_fouls = RULE_SETS[board.rules].black_has_fouls
        self._position.closed_five_wins = RULE_SETS[board.rules].closed_five_wins
        lay_out(self._position, self._shapes, board.size)
        for point, color in board.stones.items():
            self._toggle(point, _SIDES[color])

    def find_vcf(self) -> list[Move]:
        """A shortest VCF for the side to move, with the blocks and the five, or nothing.

        Black passes where the block is forbidden. Where a four has several defences, one is shown.
        """
        if not self._solve(self._side, NODE_LIMIT):
            return []
        cells = self._search.line[: self._search.length].tolist()
        return [Point(cell % WIDTH - REACH, cell // WIDTH - REACH) if cell else PASS for cell in cells]

    def leaves_no_vcf(self, point: Point) -> bool:
        """Whether the search finds the opponent no VCF after this move."""
        self._toggle(point, self._side)
        # Half of what is left, so that one endless search never blinds those that follow.
        self._defence_nodes_left -= (allowed := self._defence_nodes_left // 2)
        lost = self._solve(1 - self._side, allowed)
        self._defence_nodes_left += max(self._search.nodes_left, 0)
        self._toggle(point, self._side)
        return not lost

    def _solve(self, side: int, nodes: int) -> bool:
        self._search.nodes_left = nodes
        return solve_vcf(self._search, self._position, self._shapes, side) == WINS

    def _toggle(self, point: Point, side: int) -> None:
        toggle_stone(self._position, self._shapes, locate_cell(*point), side)
