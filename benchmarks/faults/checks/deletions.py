"""The promises about deleted accounts."""

from collections.abc import Iterator

from benchmarks.faults.checks import losses
from benchmarks.faults.history import History, Outcome
from benchmarks.support.cluster import Role


def find_incomplete_deletions(history: History) -> Iterator[str]:
    calls = losses.list_durable_calls(history, Role.POSTGRES)
    deleted_at = {call.player_id: call.span.end for call in reversed(calls) if call.kind == "delete"}
    for player_id in deleted_at.keys() - history.deleted.keys():
        yield f"{player_id}: their deletion was acknowledged, and they are still there"
    asked = {
        call.player_id
        for call in history.calls
        if call.kind == "delete" and call.outcome is not Outcome.FAILED
    }
    for player_id, leftovers in history.deleted.items():
        if player_id not in asked:
            yield f"{player_id}: they are deleted, and never asked to be"
        if leftovers:
            yield f"{player_id}: they are deleted, and there remain: {', '.join(leftovers)}"
    for call in history.calls:
        is_late = call.span.start > deleted_at.get(call.player_id, history.ended_at)
        if is_late and call.outcome is Outcome.SUCCEEDED and call.kind != "delete":
            yield f"{call.player_id}: their {call.kind} succeeded after they were deleted"
    for push in history.pushes:
        game = history.games.get(push.game_id, {})
        # Such a player never resigns or leaves, so it was their deletion that ended the game.
        was_forfeited = (
            game.get("abort_reason") == "left" or (game.get("result") or {}).get("reason") == "resignation"
        )
        is_late = push.received_at > deleted_at.get(push.player_id, history.ended_at)
        if is_late and push.type == "game_ended" and was_forfeited:
            yield f"{push.player_id}: they were told of {push.game_id} after they were deleted"
