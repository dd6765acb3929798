from itertools import product
from random import Random

import numpy as np
import pytest

from engine.rules import Rules
from engine.search.board.position import clear_board, locate_cell, look_up_pattern, read_window, toggle_stone
from engine.search.board.shapes import build_patterns
from engine.search.board.tables import load_tables
from engine.search.move_ordering import list_points, score_moves
from engine.search.network.accumulator import reset_accumulator
from engine.search.network.inference import evaluate
from engine.search.network.weights import FEATURES, MAX_PATTERNS, list_features, read_weights
from engine.search.state import allocate_search

VARIANTS = list(zip(Rules, (20, 9, 15, 19), strict=True))


def set_up(rules, size, stones):
    search, tables = allocate_search(1), load_tables(rules)
    clear_board(search.position, tables, size)
    reset_accumulator(search.accumulator, search.position, tables)
    for point, side in stones.items():
        toggle_stone(search.position, tables, locate_cell(*point), side)
    return search


def ask_network(search, rules, side, points):
    """The evaluation, and then each point's policy score. The first two points stand for the last moves."""
    cells, tables = [locate_cell(*point) for point in points], load_tables(rules)
    search.path[:2], search.moves[0, : len(cells)] = cells[:2], cells
    score_moves(search, tables, side, 0, len(cells))
    policy = search.moves[0, : len(cells)] // len(search.excluded)
    return [evaluate(search.accumulator, search.position, tables, side), *policy.tolist()]


def draw_stones(rng, size):
    """Some stones, and the points that are left."""
    points = rng.sample(list(product(range(size), repeat=2)), size * size)
    return {point: index % 2 for index, point in enumerate(points[: 2 * size])}, points[2 * size :]


@pytest.mark.parametrize("rules", Rules)
def test_every_pattern_fits_the_tables_and_has_its_weights(rules):
    assert len(build_patterns(rules).shapes) <= MAX_PATTERNS
    assert list_features(rules).max() < FEATURES == len(read_weights()["embedding"])


@pytest.mark.parametrize(("rules", "size"), VARIANTS)
def test_placing_and_removing_stones_leaves_what_setting_up_the_position_would(rules, size):
    rng, tables, stones = Random(size), load_tables(rules), {}
    search, points = set_up(rules, size, {}), list(product(range(size), repeat=2))
    for _ in range(8):
        for point in rng.choices(points, k=size * size // 8):
            side = stones.pop(point) if point in stones else stones.setdefault(point, rng.randrange(2))
            toggle_stone(search.position, tables, locate_cell(*point), side)
        empty, side = [point for point in points if point not in stones], rng.randrange(2)
        fresh = set_up(rules, size, stones)
        assert ask_network(search, rules, side, empty) == ask_network(fresh, rules, side, empty)
    for point, direction in product(points, range(4)):
        cell = locate_cell(*point)
        expected = (
            0 if point in stones else look_up_pattern(tables, read_window(search.position, cell, direction))
        )
        assert search.position.patterns[cell, direction] == expected


@pytest.mark.parametrize(("rules", "size"), VARIANTS)
@pytest.mark.parametrize("symmetry", ["mirror", "transpose"])
def test_the_network_sees_the_same_in_a_reflected_position(rules, size, symmetry):
    def reflect(point):
        return point[::-1] if symmetry == "transpose" else (size - 1 - point[0], point[1])

    stones, empty = draw_stones(Random(size), size)
    reflected = set_up(rules, size, {reflect(point): side for point, side in stones.items()})
    answers = ask_network(set_up(rules, size, stones), rules, 0, empty)
    assert ask_network(reflected, rules, 0, list(map(reflect, empty))) == answers
    assert len(set(answers)) > 20


def test_the_sums_over_a_large_board_that_is_nearly_full_do_not_overflow():
    stones = {(column, row): (column // 2 + row) % 2 for column, row in product(range(20), range(19))}
    empty, full = set_up(Rules.FREESTYLE, 20, {}), set_up(Rules.FREESTYLE, 20, stones)
    evaluate(full.accumulator, full.position, load_tables(Rules.FREESTYLE), 0)
    expected = full.accumulator.points.sum(0) - empty.accumulator.points.sum(0)
    assert full.accumulator.point_pool.tolist() == expected.tolist()


def test_the_network_sees_the_same_with_the_colours_swapped():
    stones, empty = draw_stones(Random(0), 15)
    swapped = set_up(Rules.FREESTYLE, 15, {point: 1 - side for point, side in stones.items()})
    answers = ask_network(set_up(Rules.FREESTYLE, 15, stones), Rules.FREESTYLE, 0, empty)
    assert ask_network(swapped, Rules.FREESTYLE, 1, empty) == pytest.approx(answers, abs=2)


@pytest.mark.parametrize("size", [9, 15, 20])
def test_the_near_points_and_the_far_ones_are_all_the_empty_points(size):
    stones = {(0, 0): 0, (size - 1, 4): 1, (5, size - 1): 1}
    search, moves = set_up(Rules.FREESTYLE, size, stones), np.zeros(400, np.int32)
    near, far = (moves[: list_points(moves, search.position, nearby)].tolist() for nearby in (True, False))
    empty = [point for point in product(range(size), repeat=2) if point not in stones]
    assert sorted(near + far) == sorted(locate_cell(*point) for point in empty)
    assert (locate_cell(3, 3) in near, locate_cell(2, 1) in near, locate_cell(3, 1) in near) == (
        True,
        True,
        False,
    )
