from collections import Counter
from dataclasses import replace

import pytest

from apps.analysis.starters import read_starters
from engine.analysis import Engine, Limit
from engine.coach.comments import give_reason
from engine.coach.puzzles import answer_move, find_puzzles
from engine.review import Verdict, review_game
from engine.rules import Board, Color, Point, Rules
from engine.rules.symmetry import hash_position
from tests.proofs import check_tree, serialize_tree
from tests.support.analysis_jobs import MISSABLE
from tests.support.positions import arrange, read_rows


def judge(board, moves, **options):
    return review_game(board.replay(moves.split()), **options)


def test_ignoring_a_three_is_the_turning_point_and_the_rest_is_already_lost():
    progress = []
    board = arrange("a8 g8 h8 i8", "h9 h7 g7 a1", Color.WHITE)
    review = judge(board, "o1 j8 k8 f8", on_progress=progress.append)
    blunder = review.moves[0]
    assert [each.verdict for each in review.moves] == ["allowed_win", "ok", "already_lost", "ok"]
    assert (review.turning_point, progress) == (0, [0.25, 0.5, 0.75, 1])
    assert blunder.comment.startswith("o1 gives black a proved win: an open four at")
    assert str(blunder.better) in ("f8", "j8")
    check_tree(board.play("o1"), serialize_tree(blunder.proof.tree))


def test_a_game_lost_from_its_second_move_has_its_turning_point_there():
    review = judge(Board(), "h8 b2 h9 b3 h10 b4 h11 b5 h12")
    assert review.turning_point == 1
    assert Board().replay(["h8", "b2", *review.moves[1].proof.line]).outcome.winner is Color.BLACK


def test_a_five_that_is_passed_over_is_named_first():
    lost, kept = (judge(arrange("h8 i8 j8 k8", white), "a1").moves[0] for white in ("g8 g9 h9 i9 j9", "o1"))
    assert (lost.verdict, kept.verdict) == (Verdict.ALLOWED_WIN, Verdict.OK)
    assert lost.comment.startswith("l8 makes five. Instead, a1 gives white a proved win: a five at")
    assert kept.comment.endswith("makes five at once.")


def test_a_block_of_a_four_is_forced_and_a_game_left_open_has_no_turning_point():
    review = judge(arrange("a1 a2 a3 o15", "h8 o1 a15"), "a4 a5")
    assert (review.moves[1].verdict, review.turning_point) == (Verdict.FORCED, None)


def test_a_wasted_move_is_a_mistake_and_nothing_is_called_proved():
    [wasted] = judge(Board().set_up(black=["g1", "c7", "b2"], white=["b7", "f5", "h1"]), "o15").moves
    assert (wasted.verdict, wasted.proof) == (Verdict.MISTAKE, None)
    assert "proved" not in wasted.comment


@pytest.mark.parametrize(
    ("black", "white", "move", "reason"),
    [
        ("a1 a2 d8", "e8 f8 g8 h8", "i8", "blocks the four"),
        ("a1 d8", "e8 f8 g8 h6 h7", "h8", "stops the four-three at h8"),
        ("g8 h8", "a1 o1", "i8", "makes an open three"),
        ("h8", "a1", "i9", "makes an open two"),
    ],
)
def test_a_reason_names_the_threat(black, white, move, reason):
    assert give_reason(arrange(black, white), Point.parse(move), None) == reason


def test_a_long_vcf_is_named_by_its_fours():
    row = next(row for row in read_rows("forced_wins.jsonl") if row.get("vcf_plies") == 9)
    proof = Engine().prove(board := Board().replay(row["moves"]), Limit(nodes=100_000))
    assert give_reason(board, proof.line[0], proof) == "starts a VCF of 4 fours"


def test_the_most_stubborn_defence_is_the_one_that_lasts_longest():
    board = arrange("f8 g8 h8 h6 h7", "a1 a2 a3 o15", Color.WHITE)
    assert str(answer_move(board)) in ("a4", "a5")
    assert answer_move(arrange("h8", "a1", Color.WHITE)) is None


def test_a_position_that_is_won_even_after_a_pass_is_no_puzzle():
    assert [find.fours for find in find_puzzles(Board().replay(MISSABLE), 20)] == [2]
    assert not list(find_puzzles(Board().replay("e8 d8 f8 a1 g8 o1 h6 a15 h7 o15".split()), 10))


def test_a_position_has_one_hash_in_every_mirror_and_either_colour():
    board = arrange("c3 d5", "e9")
    assert (
        hash_position(board) == hash_position(arrange("m3 l5", "k9")) == hash_position(arrange("c3 e4", "i5"))
    )
    assert hash_position(board) == hash_position(arrange("e9", "c3 d5", Color.WHITE))
    assert (
        hash_position(board)
        != hash_position(replace(board, rules=Rules.RENJU))
        != hash_position(arrange("c3 d6", "e9"))
    )


def test_the_starter_puzzles_are_distinct_spread_and_won_against_every_defence():
    starters = read_starters()
    assert len({each["id"] for each in starters}) == len(starters)
    lengths = Counter(min(each["fours"], 9) for each in starters if each["rules"] == "freestyle")
    assert lengths == dict.fromkeys(range(2, 10), 40)
    engine = Engine()
    for each in starters:
        board = Board(rules=each["rules"], moves=tuple(map(Point.parse, each["moves"])))
        assert board.replay(each["solution"]).outcome.winner is board.turn
        check_tree(board, serialize_tree(engine.prove(board, Limit(nodes=1_000_000)).tree))


def test_a_short_win_can_be_left_out_unless_it_was_missed():
    board = Board().replay(MISSABLE)
    [puzzle] = find_puzzles(board, 20)
    assert not list(find_puzzles(puzzle.board.play(puzzle.solution[0]), 20, min_fours=3))
    assert [find.missed for find in find_puzzles(puzzle.board.play("o8"), 20, min_fours=3)][:1] == [True]
