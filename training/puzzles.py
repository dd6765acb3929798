"""Mine the starter puzzles from self-play, evenly over the lengths of their VCFs."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from engine.coach.puzzles import FEWEST_FOURS, FoundPuzzle, find_puzzles
from engine.rules import Board, Point, Rules
from engine.rules.symmetry import hash_position
from engine.search.board.tables import load_tables
from training.games import Variant
from training.sampling import seed_thread
from training.self_play import SelfPlay

# How many puzzles to find of each length, from two fours up. The last length includes all longer ones.
QUOTAS = dict.fromkeys(Rules, (8,) * 4) | {Rules.FREESTYLE: (40,) * 8}

_NODES = 300  # A weak search makes more mistakes, and so leaves more wins to find.
_SIZE, _MOST_STONES = 15, 60


def mine_puzzles(rules: Rules) -> Iterator[FoundPuzzle]:
    """Play games until every quota is filled, taking at most one new puzzle from each game."""
    player, names = SelfPlay(Variant(rules, _SIZE), load_tables(rules), _NODES), set()
    wanted = Counter(dict(enumerate(QUOTAS[rules], FEWEST_FOURS)))
    while +wanted:
        game = player.play_game()
        moves = [
            Point(index % _SIZE, index // _SIZE)
            for index in game.plies["played"].tolist()[:-1][:_MOST_STONES]
        ]
        for find in find_puzzles(Board(rules=rules, moves=tuple(moves))):
            length, name = min(find.fours, max(wanted)), hash_position(find.board)
            if wanted[length] and name not in names:
                wanted[length] -= 1
                names.add(name)
                yield find
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    seed_thread(0)
    with parser.parse_args().output.open("w") as output:
        for rules in Rules:
            for find in sorted(mine_puzzles(rules), key=lambda find: find.fours):
                moves, solution = (" ".join(map(str, each)) for each in (find.board.moves, find.solution))
                print(json.dumps({"rules": rules, "moves": moves, "solution": solution}), file=output)


if __name__ == "__main__":
    main()
