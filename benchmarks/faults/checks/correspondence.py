"""The promises about games at days a move, and about the pushes that call their players back."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.faults.checks import losses
from benchmarks.faults.checks.games import COLORS, is_correspondence
from benchmarks.faults.history import History, Json, Span, read_time
from benchmarks.support.cluster import Role


def find_broken_games(history: History) -> Iterator[str]:
    # A plan is kept in SQL, and is made for a position that is kept in Redis.
    for call in losses.list_durable_calls(history, None):
        if call.kind == "plan" and call.ply and (game := history.games.get(call.game_id or "")):
            moves = game["moves"][call.ply - 1 : call.ply + 1]
            is_won = moves == [call.trigger] and _read_reason(game) == "five"
            if moves[:1] == [call.trigger] and moves[1:] != [call.point] and not is_won:
                yield f"{call.game_id}: the conditional move {call.point} was not played at ply {call.ply}"
    for game_id, game in history.games.items():
        if is_correspondence(game) and _read_reason(game) in ("timeout", "abandonment", "no_move"):
            yield f"{game_id}: it had days for each move, and ended by {_read_reason(game)}"


def find_missing_pushes(history: History) -> Iterator[str]:
    for wait in history.push_waits:
        if not any(map(wait.is_met_by, history.pushes)):
            seconds = wait.span.end - wait.span.start
            yield f"{wait.game_id}: {wait.player_id} waited {seconds:.0f} s for {' or '.join(wait.types)}"


def find_false_pushes(history: History) -> Iterator[str]:
    """A notice is sent at least once, so each fault that could interrupt its sender may repeat it."""
    counts: Counter[tuple[str, str, str]] = Counter()
    for push in history.pushes:
        if not (game := history.games.get(push.game_id)):
            continue
        so_far = Span(read_time(game["created_at"]), push.received_at)
        seats = [game[color]["id"] for color in COLORS]
        if push.player_id not in seats:
            yield f"{push.game_id}: {push.player_id} does not play in it, and was told of it"
        # After a lossy failover, what was true may have been undone and may have happened again.
        elif not any(map(so_far.overlaps, losses.list_unreplicated(history))):
            counts[key := (push.player_id, push.game_id, push.type)] += 1
            occasions = _count_occasions(game, seats.index(push.player_id), push.type, push.received_at)
            faults = sum(
                each.role is not Role.WEB and each.possible.overlaps(so_far) for each in history.downtimes
            )
            if not occasions or counts[key] > occasions + faults:
                yield f"{push.game_id}: {push.type} came {counts[key]} times, for {occasions} occasions"


def _count_occasions(game: Json, seat: int, notice: str, until: float) -> int:
    match notice:
        case "game_started":
            return 1
        case "your_turn":
            return sum(ply % 2 == seat for ply in range(1, len(game["moves"]) + 1))
        case "game_ended":
            return int(bool(game["finished_at"]) and read_time(game["finished_at"]) <= until)
    return 0  # No run is long enough for a correspondence player's time to run low.


def _read_reason(game: Json) -> str | None:
    return game["result"]["reason"] if game.get("result") else game.get("abort_reason")
