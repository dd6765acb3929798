"""Chooses the one notice that a game or a challenge holds for a player at some moment. It is pure."""

from apps.core.times import to_ms
from apps.games.domain import clocks
from apps.games.domain.game import VERSION_JUMP, Game
from apps.games.domain.moment import Moment
from apps.games.domain.policies import GameKind
from apps.matchmaking.challenge_schemas import StoredChallenge
from apps.notifications.announcing import wording
from apps.notifications.notices import Notice, NoticeType
from engine.rules import Color

_HOUR_MS = 3600 * 1000
_MAX_WARNING_MS = 24 * _HOUR_MS
_ENDING_LIFETIMES_MS = {GameKind.LIVE: _HOUR_MS, GameKind.CORRESPONDENCE: 72 * _HOUR_MS}


def choose_game_notice(game: Game, player_id: str, moment: Moment) -> Notice | None:
    if not (game.is_between_people and (color := game.find_color(player_id))):
        return None
    game = clocks.refund_downtime(game, moment) or game
    expires_ms = clocks.find_deadline(game) or (game.finished_at_ms or 0) + _ENDING_LIFETIMES_MS[game.kind]
    if expires_ms <= moment.now_ms or not (notice_type := _choose_type(game, color, moment)):
        return None
    title, body = wording.describe_game(notice_type, game, color, expires_ms - moment.now_ms)
    stamp = _identify_turn(game, color) if game.is_live else ""
    # A restored game may have lost the player's move, or an ending, so its turn or ending is a new one.
    if game.version > VERSION_JUMP and game.turn is not color.opponent:
        stamp += f" restored {game.version // VERSION_JUMP}"
    return Notice(notice_type, player_id, f"game:{game.id}", stamp, title, body, expires_ms)


def choose_challenge_notice(challenge: StoredChallenge, now_ms: int) -> Notice | None:
    """The challenge must be waiting."""
    if not challenge.to or (expires_ms := to_ms(challenge.expires_at)) <= now_ms:
        return None
    title, body = wording.describe_challenge(challenge)
    return Notice(
        NoticeType.CHALLENGE, challenge.to.id, f"challenge:{challenge.id}", "", title, body, expires_ms
    )


def find_warning_time(game: Game, moment: Moment) -> int | None:
    """Return when a correspondence player's time runs low: at a quarter of it, or a day if that is less."""
    deadline_ms = clocks.find_deadline(clocks.refund_downtime(game, moment) or game)
    if not (deadline_ms and game.time_control and game.kind is GameKind.CORRESPONDENCE):
        return None
    return deadline_ms - min(1000 * game.time_control.initial // 4, _MAX_WARNING_MS)


def _choose_type(game: Game, color: Color, moment: Moment) -> NoticeType | None:
    if not game.is_live:
        return NoticeType.GAME_ENDED
    if game.turn is color:
        if (warning_ms := find_warning_time(game, moment)) and warning_ms <= moment.now_ms:
            return NoticeType.TIME_LOW
        if game.seats[color.opponent].has_moved:
            return NoticeType.YOUR_TURN
    return None if game.seats[color].has_moved else NoticeType.GAME_STARTED


def _identify_turn(game: Game, color: Color) -> str:
    """A turn is known by the opponent's last action, since in a swap opening it may hold several moves."""
    before = game.rewind(color.opponent) if game.turn is color else None
    return f"{game.undos} {before.ply} {len(before.choices)}" if before else ""
