"""Play two Gomocup engines over the openings, each with both colours, and report the first one's Elo."""

import argparse
import math
import re
import statistics
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from queue import SimpleQueue
from random import Random

from tqdm import tqdm

from benchmarks.support.openings import generate_opening, read_openings
from engine.gomocup.program import Program, ProgramError
from engine.rules import Board, Color, IllegalMoveError, Rules

Pair = tuple[Program, Program]

_CHANCE = re.compile(r"chance ([\d.]+)%")
_SPRT_BOUND = math.log(0.95 / 0.05)  # The log-likelihood ratio at which each kind of error has a 5% chance.
_FEWEST_SPRT_PAIRS = 20  # Fewer give too rough a variance.


@dataclass
class Game:
    """One game's result. Each list holds the first engine's figure, and then the second's."""

    score: float = 0.5
    slowest_seconds: list[float] = field(default_factory=lambda: [0.0, 0.0])
    illegal_moves: list[int] = field(default_factory=lambda: [0, 0])
    # Whether each engine reported a proved win.
    claimed_win: list[bool] = field(default_factory=lambda: [False, False])
    # The chances of winning that each engine reported with its unproved moves.
    chances: list[list[float]] = field(default_factory=lambda: [[], []])


def play_game(
    programs: Pair, board: Board, first_color: Color, most_moves: int, trusts_proofs: bool = False
) -> Game:
    """Play one game, scored for the first program. An illegal move loses.

    A game of `most_moves` is a draw, unless an engine has claimed a win and must still show it.
    """
    game = Game()
    for program in programs:
        program.start_game(board)
    while not board.outcome and (len(board.moves) < most_moves or any(game.claimed_win)):
        mover = int(board.turn is not first_color)
        try:
            reply = programs[mover].choose_move(board)
            board = board.play(reply.move)
        except (IllegalMoveError, ValueError):
            game.score, game.illegal_moves[mover] = mover, 1
            return game
        game.slowest_seconds[mover] = max(game.slowest_seconds[mover], reply.seconds)
        game.claimed_win[mover] |= "proved win" in reply.message
        if trusts_proofs and game.claimed_win[mover]:
            game.score = 1 - mover
            return game
        game.chances[mover] += [float(percent) / 100 for percent in _CHANCE.findall(reply.message)]
    if board.outcome and board.outcome.winner:
        game.score = float(board.outcome.winner is first_color)
    return game


def convert_to_elo(score: float) -> float:
    """The Elo difference at which this score is expected."""
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else math.copysign(math.inf, score - 0.5)


def describe_score(pairs: Sequence[tuple[Game, Game]]) -> str:
    """The score and Elo. The 95% interval is over pairs, since an opening's two games are not independent."""
    scores = [(one.score + other.score) / 2 for one, other in pairs]
    tally, score = Counter(game.score for pair in pairs for game in pair), statistics.mean(scores)
    margin = 1.96 * statistics.stdev(scores) / len(scores) ** 0.5 if len(scores) > 1 else 1
    elo, low, high = (convert_to_elo(score + shift) for shift in (0, -margin, margin))
    return f"+{tally[1]} ={tally[0.5]} -{tally[0]}, {score:.1%}, Elo {elo:+.0f} ({low:+.0f} to {high:+.0f})"


def decide_sprt(pairs: Sequence[tuple[Game, Game]], low: float, high: float) -> float | None:
    """The one of the two Elo differences that a sequential probability ratio test accepts, if it can yet.

    It takes the pairs' mean score to be normally distributed.
    """
    scores = [(one.score + other.score) / 2 for one, other in pairs]
    if len(scores) < _FEWEST_SPRT_PAIRS:
        return None
    low_score, high_score = (1 / (1 + 10 ** (-elo / 400)) for elo in (low, high))
    evidence = (high_score - low_score) * (sum(scores) - len(scores) * (low_score + high_score) / 2)
    if abs(evidence) <= _SPRT_BOUND * statistics.variance(scores):
        return None
    return high if evidence > 0 else low


def describe_engine(games: Sequence[Game], engine: int) -> str:
    """One engine's slowest move, illegal moves, and claimed wins that it did not win."""
    claimed = [game for game in games if game.claimed_win[engine]]
    return (
        f"slowest move {1000 * max(game.slowest_seconds[engine] for game in games):.0f} ms, "
        f"{sum(game.illegal_moves[engine] for game in games)} illegal moves, "
        f"{sum(game.score != 1 - engine for game in claimed)} of {len(claimed)} proved wins not won"
    )


def describe_calibration(games: Sequence[Game]) -> str:
    """For each tenth of the chances that both engines reported, their mean and the mean result."""
    tenths = defaultdict(list)
    for game in games:
        for chances, score in zip(game.chances, (game.score, 1 - game.score), strict=True):
            for chance in chances:
                tenths[min(int(10 * chance), 9)].append((chance, score))
    rows = (zip(*moves, strict=True) for _, moves in sorted(tenths.items()))
    return "\n".join(
        f"predicted {statistics.mean(chances):.1%}, scored {statistics.mean(scores):.1%}, {len(scores)} moves"
        for chances, scores in rows
    )


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs=2, metavar="COMMAND")
    parser.add_argument("--games", type=int, default=128, help="rounded up to pairs")
    parser.add_argument("--ms", type=int, default=200, help="for each move")
    parser.add_argument("--nodes", type=int, help="for each move, in place of time")
    parser.add_argument(
        "--info",
        nargs=2,
        action="append",
        default=[],
        metavar=("KEY", "VALUE"),
        help="an INFO for the first engine alone, such as thread_num 2 or timeout_turn 100",
    )
    parser.add_argument("--rules", type=Rules, choices=list(Rules), default=Rules.FREESTYLE)
    parser.add_argument("--size", type=int, default=15)
    parser.add_argument(
        "--seed", type=int, help="generate new balanced openings, in place of the stored ones"
    )
    parser.add_argument(
        "--sprt",
        type=float,
        nargs=2,
        metavar=("LOW", "HIGH"),
        help="stop once either Elo difference is accepted",
    )
    parser.add_argument("--calibration", action="store_true", help="compare reported chances with results")
    parser.add_argument("--trust-proofs", action="store_true", help="end a game once its winner has a proof")
    parser.add_argument("--draw-after", type=int, default=225, metavar="MOVES")
    parser.add_argument(
        "--concurrency", type=int, default=1, help="games at once, each of which needs a core"
    )
    return parser.parse_args()


def main() -> None:
    options, openings = parse_options(), read_openings()
    info = (
        {"max_node": options.nodes, "timeout_turn": 60_000} if options.nodes else {"timeout_turn": options.ms}
    )
    first_info = info | {key: int(value) for key, value in options.info}
    idle: SimpleQueue[Pair] = SimpleQueue()

    def play_pair(number: int) -> tuple[Game, Game]:
        board = Board(rules=options.rules, size=options.size)
        if options.seed is None:
            board = board.replay(openings[number % len(openings)])
        else:
            board = generate_opening(board, Random(f"{options.seed} {number}"))
        programs = idle.get()
        try:
            black, white = (
                play_game(programs, board, color, options.draw_after, options.trust_proofs) for color in Color
            )
            return black, white
        finally:
            idle.put(programs)

    pairs, count = [], max(math.ceil(options.games / 2), 1)
    with ThreadPoolExecutor(options.concurrency) as threads, ExitStack() as running:
        for _ in range(options.concurrency):
            first, second = map(running.enter_context, map(Program, options.engines, (first_info, info)))
            idle.put((first, second))
        for pair in (bar := tqdm(threads.map(play_pair, range(count)), total=count, unit="pair")):
            pairs.append(pair)
            bar.set_postfix_str(describe_score(pairs))
            if options.sprt and (accepted := decide_sprt(pairs, *options.sprt)) is not None:
                tqdm.write(f"The sequential test accepts {accepted:+.0f} Elo.")
                threads.shutdown(cancel_futures=True)
                break
    print(describe_score(pairs))
    games = [game for pair in pairs for game in pair]
    for engine, command in enumerate(options.engines):
        print(f"{command}: {describe_engine(games, engine)}")
    if options.calibration:
        print(describe_calibration(games))


if __name__ == "__main__":
    try:
        main()
    except (ProgramError, OSError) as error:
        sys.exit(str(error))
