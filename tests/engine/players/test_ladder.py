from itertools import product
from random import Random

import pytest

from benchmarks.support.openings import read_openings
from engine.analysis import Engine, Limit
from engine.computer import choose_action, choose_move
from engine.levels import STRENGTHS, Level, is_slow
from engine.rules import Board, Choice, Color, Opening, Point, Rules, find_phase
from tests.engine.players.test_computer import list_openings, play_out
from tests.support.positions import ONE_FROM_WINNING, arrange, board_from_row, fill_without_five

QUICK = [strength for strength in STRENGTHS if not is_slow(Level.LADDER, strength)]
MIDDLE_GAME = Board().replay("b1 b3 e6 d7 f8 e8 f9 f7 d9 g9 g7 h6".split())
# Black wins by continuous fours, starting at f10.
COMBINATION = MIDDLE_GAME.replay("e10 d11 f11 g12 c9 e9 c10 c8".split())


def sample_moves(board, strength, count):
    return [choose_move(board, Level.LADDER, Random(seed), strength=strength) for seed in range(count)]


def count_misses(board, answers, strength, count=300):
    return sum(str(move) not in answers.split() for move in sample_moves(board, strength, count))


def face(black, last, white=""):
    """White is to move, and black has just played `last`."""
    return arrange(black, white).play(last)


def test_a_split_three_is_overlooked_more_often_than_a_solid_one():
    solid, split = face("g8 h8", "i8"), face("g8 h8", "j8")
    assert 0 < 1.3 * count_misses(solid, "f8 j8", 4) < count_misses(split, "f8 i8 k8", 4)


def test_a_distant_diagonal_is_overlooked_more_often_than_a_row_that_was_just_played():
    row, diagonal = face("c3 d3 n13", "e3"), face("c3 d4 e5", "n13")
    assert 0 < 1.5 * count_misses(row, "b3 f3", 4) < count_misses(diagonal, "b2 f6", 4)


def test_a_three_is_overlooked_more_often_on_a_crowded_board():
    black, white = (" ".join(str(p) for p in side if p.row > 10) for side in fill_without_five(15))
    empty, crowded = face("g3 h3", "i3"), face(f"g3 h3 {black}", "i3", white)
    assert 0 < 1.5 * count_misses(empty, "f3 j3", 5) < count_misses(crowded, "f3 j3", 5)


def test_a_long_combination_is_found_more_often_as_the_strength_grows():
    def count_wins(strength):
        after = map(COMBINATION.play, sample_moves(COMBINATION, strength, 20))
        return sum(Engine().analyse(board, Limit(nodes=3000)).winner is Color.BLACK for board in after)

    assert count_wins(1) < count_wins(7) <= count_wins(16) == 20


def test_the_weakest_strength_misses_some_fours_and_stops_others():
    assert 20 < count_misses(board_from_row("OXXXX", Color.WHITE), "f8", 1, 100) < 80


@pytest.mark.parametrize("strength", QUICK[5:])
def test_from_strength_6_a_four_is_always_stopped_and_a_five_always_made(strength):
    assert not count_misses(face("c3 d4 f6 g7", "n13", "h9 i9 j9"), "e5", strength, 25)
    assert not count_misses(board_from_row("...XXXX.O", Color.WHITE, rules=Rules.CARO), "c8", strength, 10)
    assert not count_misses(Board().replay(ONE_FROM_WINNING), "c8 h8", strength, 10)
    assert not count_misses(arrange("a1 b1 c1 d1", "f8 g8 h8 i8"), "e1", strength, 10)


@pytest.mark.parametrize("strength", [1, 4, 7, 10, 13, 16])
def test_no_stone_of_a_whole_game_is_far_from_the_others(strength):
    for seed, opening in enumerate(read_openings()[:3]):
        board, rng = Board().replay(opening), Random(seed)
        while not board.outcome:
            move = choose_move(board, Level.LADDER, rng, strength=strength)
            assert min(map(move.measure_distance, board.stones)) <= (2 if strength <= 10 else 3)
            board = board.play(move)


@pytest.mark.parametrize("strength", [1, 8, 15, 18])
def test_the_same_seed_gives_the_same_move_whatever_the_limit(strength):
    limits = Limit(time_ms=0), Limit(time_ms=60_000), Limit(depth=1)
    for seed in range(3):
        moves = {
            choose_move(MIDDLE_GAME, Level.LADDER, Random(seed), limit=x, strength=strength) for x in limits
        }
        assert len(moves) == 1


def test_the_top_strength_plays_as_master_does_in_a_seeded_game():
    for opening in read_openings()[:3]:
        board = Board().replay(opening)
        master = choose_move(board, Level.MASTER, Random(0), limit=Limit(nodes=200_000))
        assert sample_moves(board, 20, 1) == [master]


@pytest.mark.parametrize("strength", [1, 6, 12, 16, 18])
def test_openings_vary(strength):
    assert len(set(sample_moves(Board().play("h8"), strength, 5))) > 1


@pytest.mark.parametrize(("rules", "strength"), list(product(Rules, [1, 8, 16])))
def test_a_strength_plays_every_opening_on_the_smallest_and_largest_board(rules, strength):
    for opening, size in product(list_openings(rules), [15] if rules is Rules.RENJU else [9, 20]):
        board, phase = play_out(
            Board(rules=rules, size=size), opening, Level.LADDER, Random(0), 8, (), strength
        )
        assert len(board.stones) == 8
        assert phase.colors_settled


@pytest.mark.parametrize("strength", [1, 12, 20])
def test_a_forbidden_block_is_not_played(strength):
    board = arrange("f8 g8 h6 h7 d12", "e11 f10 g9 i7", rules=Rules.RENJU)
    assert Point.parse("h8") in board.forbidden
    assert Point.parse("h8") not in sample_moves(board, strength, 5)


def test_a_weak_strength_searches_little_in_a_swap(monkeypatch):
    analyse, searches = Engine.analyse, []
    monkeypatch.setattr(Engine, "analyse", lambda *args: searches.append(analyse(*args)) or searches[-1])
    choose_action(
        Board().replay(["h8", "i9"]), find_phase(Opening.SWAP2, 2), Level.LADDER, Random(0), strength=10
    )
    offer = Board().replay(["h8", "a1", "i8"])
    assert (
        choose_action(offer, find_phase(Opening.SWAP2, 3), Level.LADDER, Random(0), strength=10)
        is Choice.BLACK
    )
    assert len(searches) <= 16
    assert sum(search.nodes for search in searches) < 5000


def test_without_a_strength_the_ladder_plays_a_middle_one():
    moves = [choose_move(MIDDLE_GAME, Level.LADDER, Random(seed)) for seed in range(20)]
    assert moves == sample_moves(MIDDLE_GAME, 10, 20)


@pytest.mark.parametrize("strength", [0, 21, 1.5])
def test_a_strength_off_the_ladder_is_refused(strength):
    with pytest.raises(ValueError, match="from 1 to 20"):
        choose_move(Board(), Level.LADDER, Random(0), strength=strength)
