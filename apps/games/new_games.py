"""Setting up a game, before anything is stored."""

from random import Random

from apps.accounts.identity import Identity
from apps.core.problems import Code, Problem
from apps.games.commands import ColorWish, NewGame
from apps.games.game import Game, Seat, SeatKind
from engine.rules import BadPointError, Board, Color, IllegalMoveError


def seat_player(player: Identity) -> Seat:
    return Seat(player.id, SeatKind(player.kind), player.name)


def grant_wish(wish: ColorWish, rng: Random) -> Color:
    return rng.choice(list(Color)) if wish is ColorWish.RANDOM else Color(wish)


def set_up_computer_game(game_id: str, request: NewGame, player: Identity, now_ms: int) -> Game:
    try:
        board = Board(rules=request.rules, size=request.size).replay(request.moves)
    except IllegalMoveError as error:
        code = Code.BAD_POINT if isinstance(error, BadPointError) else Code.INVALID
        raise Problem.blame("moves", str(error), code) from None
    if board.outcome:
        raise Problem.blame("moves", "The game is already over in this position.")
    computer = Seat(None, SeatKind.COMPUTER, "Computer", request.level)
    game = Game(
        id=game_id,
        rules=request.rules,
        size=request.size,
        opening=request.opening,
        black=computer,
        white=computer,
        moves=tuple(map(str, board.moves)),
        first_ply=len(board.moves),
        seed=request.seed,
        created_at_ms=now_ms,
        touched_at_ms=now_ms,
    )
    return game.reseat(grant_wish(request.color, Random(request.seed)), seat_player(player))
