import time
from random import Random

import pytest

from engine.analysis import Engine, Limit, ProofKind
from engine.rules import PASS, Board, Color, GameOverError, Point, Rules
from engine.rules.proof import MAX_TREE_MOVES
from engine.search.alphabeta import iterative_deepening
from engine.search.board.cells import SIDES, cell_to_move, place_stones
from engine.search.board.position import clear_board
from engine.search.board.tables import build_tables, load_tables, set_parameters
from engine.search.network.accumulator import reset_accumulator
from engine.search.network.weights import read_weights
from engine.search.solvers.proof_number import solve_by_proof_numbers
from engine.search.state import UNLIMITED, allocate_search, begin_search
from tests.proofs import check_tree, serialize_tree
from tests.support.positions import (
    LOST,
    ONE_FROM_WINNING,
    arrange,
    board_from_row,
    fill_without_five,
    random_position,
    read_rows,
)

EVEN = Board().replay(["g1", "b7", "c7", "f5", "b2", "h1"])
SHALLOW, DEEP = Limit(nodes=3000), Limit(nodes=1_000_000)


def test_a_search_to_a_depth_visits_a_known_number_of_nodes():
    """Any change to the search or the weights alters these numbers, and must be tested by a match."""
    analysis = Engine().analyse(EVEN, Limit(depth=10))
    assert (analysis.depth, analysis.nodes, str(analysis.best)) == (10, 4647, "c5")


def test_a_node_limit_is_kept_and_gives_the_same_result_each_time():
    first, second = (Engine().analyse(EVEN, Limit(nodes=20_000)) for _ in range(2))
    assert first == second
    assert 20_000 <= first.nodes < 20_500
    assert len(EVEN.replay(first.line).stones) > len(EVEN.stones) + 1


def test_a_limit_is_kept_even_if_extensions_make_the_first_depth_endless():
    tables, search = build_tables(Rules.FREESTYLE, read_weights()), allocate_search(1)
    set_parameters(tables, {"defence_cost": -300, "three_cost": -300, "four_cost": -300})
    clear_board(search.position, tables, EVEN.size)
    reset_accumulator(search.accumulator, search.position, tables)
    place_stones(search.position, tables, Board().replay(["h8", "h9", "i9", "g8"]))
    begin_search(search, 1000, UNLIMITED, 0, 0)
    iterative_deepening(search, tables, 0, 1)
    assert (search.depth, search.nodes // 1000) == (0, 50)


def test_a_time_limit_is_kept():
    engine = Engine()
    engine.analyse(EVEN, SHALLOW)
    started, working = time.monotonic(), time.thread_time()
    engine.analyse(EVEN, Limit(time_ms=80))
    assert time.monotonic() - started >= 0.08
    assert time.thread_time() - working < 0.16


@pytest.mark.parametrize(
    "limit", [Limit(nodes=0), Limit(time_ms=0), Limit(depth=0), Limit(nodes=10**30, depth=1)]
)
def test_the_smallest_limit_still_blocks_a_three(limit):
    assert str(Engine().analyse(board_from_row("....XXX", Color.WHITE), limit).best) in ("d8", "h8")


@pytest.mark.parametrize("fields", [{}, {"nodes": -1}, {"time_ms": float("nan")}])
def test_a_limit_needs_a_valid_time_node_count_or_depth(fields):
    with pytest.raises(ValueError, match="A limit needs"):
        Limit(**fields)


def test_the_win_probability_is_blacks_whoever_is_to_move():
    stones = {"black": "h8 i9 g9", "white": "a1 o1 a15"}
    for turn in Color:
        assert Engine().analyse(arrange(**stones, turn=turn), SHALLOW).win_probability > 0.9
    assert Engine().analyse(arrange(stones["white"], stones["black"]), SHALLOW).win_probability < 0.1
    assert 0.25 < Engine().analyse(EVEN, Limit(nodes=50_000)).win_probability < 0.75


def test_a_drawn_board_that_is_nearly_full_looks_even_before_the_search_sees_the_end():
    points = [Point(column, row) for column in range(20) for row in range(20)]
    kept = Random(20).sample(points, 380)
    black, white = ([p for p in kept if (p.column // 2 + p.row) % 2 == side] for side in range(2))
    board = Board(size=20).set_up(black=black, white=white, turn=Color.BLACK)
    assert Engine().analyse(board, Limit(nodes=2000)).win_probability == pytest.approx(0.5, abs=0.06)


def test_wins_and_losses_are_proved_and_an_even_position_is_not():
    won, lost = (Engine().analyse(Board().replay(moves), SHALLOW) for moves in (ONE_FROM_WINNING, LOST))
    assert (won.winner, won.win_probability, len(won.line)) == (Color.BLACK, 1, 1)
    assert (lost.winner, lost.win_probability) == (Color.WHITE, 0)
    assert str(lost.best) in ("d8", "i8")
    assert Engine().prove(EVEN, SHALLOW) is None
    with pytest.raises(GameOverError):
        Engine().analyse(Board().replay([*ONE_FROM_WINNING, "h8"]), SHALLOW)


def test_a_proof_can_start_from_an_analysis_that_was_just_made():
    board, engine = Board().replay(LOST), Engine()
    analysis = engine.analyse(board, SHALLOW)
    assert engine.prove(board, SHALLOW, analysis=analysis) == Engine().prove(board, SHALLOW) is not None


def test_an_excluded_point_is_not_played_and_leaves_no_trace():
    board, engine = board_from_row("OXXXX", Color.WHITE), Engine()
    refused = engine.analyse(board, SHALLOW, exclude=[Point.parse("f8")])
    assert str(refused.best) != "f8"
    assert refused.winner is Color.BLACK
    assert not engine.analyse(board, SHALLOW).proved


def test_the_last_empty_point_is_played_for_a_draw():
    black, white = fill_without_five(9)
    board = Board(size=9).set_up(black=black[1:], white=white)
    analysis = Engine().analyse(board, SHALLOW)
    assert (analysis.best, analysis.win_probability, analysis.proved) == (black[0], 0.5, False)
    assert Engine().analyse(board, SHALLOW, exclude=black).best is PASS


def test_one_engine_keeps_rule_sets_and_sizes_apart():
    engine, stones = Engine(), {"black": "e8 f8 g8 h5 h6 h7", "white": "d8 h4 f6 g7 g5 g9"}
    for terms in ({"rules": Rules.STANDARD}, {"rules": Rules.RENJU}, {"size": 9}, {"size": 20}):
        board = arrange(**stones, **terms)
        assert engine.analyse(board, SHALLOW) == Engine().analyse(board, SHALLOW)


def test_nine_forced_wins_in_ten_are_proved_with_a_line_to_the_five_and_a_tree_that_holds():
    kinds, unproved, rows = set(), 0, read_rows("forced_wins.jsonl")
    for row in rows[:: len(rows) // 20]:
        board = Board().replay(row["moves"])
        if not (proof := Engine().prove(board, DEEP)):
            unproved += 1
            continue
        assert proof.winner is board.turn is board.replay(proof.line).outcome.winner
        assert (proof.kind is ProofKind.VCF) == (row["kind"] == "vcf")
        if proof.tree and len(str(proof.tree)) < 20_000:
            check_tree(board, serialize_tree(proof.tree))
            kinds.add(proof.kind)
    assert kinds == {ProofKind.VCF, ProofKind.VCT}
    assert unproved <= 2


def test_a_tree_too_large_to_write_out_is_kept_on_request_with_shared_subtrees():
    board, subtrees = Board().replay(read_rows("forced_wins.jsonl", whole=True)[207]["moves"]), {}
    assert Engine().prove(board, Limit(nodes=300_000)).tree is None
    proof = Engine().prove(board, Limit(nodes=300_000), large_tree=True)
    check_tree(board, serialize_tree(proof.tree, subtrees))
    assert len(subtrees) < MAX_TREE_MOVES


def test_the_composed_renju_puzzles_are_proved():
    for row in read_rows("renju_puzzles.jsonl"):
        board = Board(rules=Rules.RENJU).set_up(
            black=row["black"], white=row["white"], turn=Color(row["attacker"])
        )
        if row["kind"] == "VCF":
            assert Engine().prove(board, DEEP).kind is ProofKind.VCF


@pytest.mark.parametrize(("number", "kind"), [(15, ProofKind.VCF), (18, ProofKind.VCT), (21, ProofKind.VCT)])
def test_a_long_search_proves_composed_wins_that_alpha_beta_prunes(number, kind):
    row = read_rows("renju_composed.jsonl")[number]
    board = Board(rules=Rules.RENJU).set_up(black=row["black"], white=row["white"], turn=Color(row["turn"]))
    engine, limit = Engine(), Limit(nodes=3_000_000)
    proof = engine.prove(board, limit, analysis=engine.analyse(board, limit), large_tree=True)
    assert (proof.winner, proof.kind) == (board.turn, kind)
    check_tree(board, serialize_tree(proof.tree))


@pytest.mark.parametrize("rules", Rules)
def test_alpha_beta_confirms_what_the_proof_number_search_proves(rules):
    rng, tables, proved = Random(rules), load_tables(rules), 0
    for _ in range(30):
        board, search = random_position(rng, rules, stones=rng.randrange(12, 20), span=8), allocate_search(1)
        clear_board(search.position, tables, board.size)
        reset_accumulator(search.accumulator, search.position, tables)
        place_stones(search.position, tables, board)
        begin_search(search, 5000, UNLIMITED, 0, 0)
        solve_by_proof_numbers(search, tables, SIDES[board.turn])
        if search.score:
            after = board.play(cell_to_move(int(search.line[0])))
            assert Engine().analyse(after, Limit(nodes=5_000_000, depth=60)).winner is board.turn
            proved += 1
    assert proved


@pytest.mark.parametrize("rules", Rules)
def test_what_is_proved_on_a_crowded_board_holds_by_the_referee(rules):
    rng, kinds = Random(rules), []
    for _ in range(40):
        board = random_position(rng, rules, stones=rng.randrange(14, 26), span=8)
        if proof := Engine().prove(board, Limit(nodes=10_000)):
            assert board.replay(proof.line).outcome.winner is proof.winner
            if proof.tree and len(str(proof.tree)) < 5000:
                check_tree(board, serialize_tree(proof.tree))
                kinds.append(proof.kind)
    assert ProofKind.VCT in kinds


def test_the_checker_catches_a_missing_defence_and_an_empty_threat():
    board = arrange("f8 g8 h6 h7", "a1 a2 a3")
    tree = serialize_tree(Engine().prove(board, DEEP).tree)
    check_tree(board, tree)
    assert "a4" in tree["replies"] or "a5" in tree["replies"]
    with pytest.raises(AssertionError, match="answers"):
        check_tree(board, tree | {"replies": {}})
    with pytest.raises(AssertionError, match="threatens nothing"):
        check_tree(board, {"move": "o1", "replies": {}})
