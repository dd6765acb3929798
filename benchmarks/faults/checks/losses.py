"""What a failover may lose: what was acknowledged while its replica was behind, and idempotency keys."""

from collections import defaultdict

from benchmarks.faults.history import VERSION_JUMP, Call, History, Json, Outcome, Span, read_time
from benchmarks.support.cluster import Role


def list_unreplicated(history: History, store: Role | None = None) -> list[Span]:
    """Return the spans whose writes never reached the replica that took over, for one store or both."""
    return [
        each.unreplicated for each in history.rebuilds if each.unreplicated and store in (None, each.store)
    ]


def list_durable_calls(history: History, store: Role | None) -> list[Call]:
    """Return the calls that succeeded, and whose writes to this store no failover was allowed to lose."""
    spans = list_unreplicated(history, store)
    return [
        call
        for call in history.calls
        if call.outcome is Outcome.SUCCEEDED and not any(map(call.span.overlaps, spans))
    ]


def find_lost_versions(history: History) -> dict[str, set[int]]:
    """For each game, the versions that clients saw and that a failover of Redis was allowed to undo.

    Such a version was made before the primary died, and was first seen after the replica fell behind. Its
    game has since been restored, or is gone.
    """
    lost: dict[str, set[int]] = defaultdict(set)
    spans = list_unreplicated(history, Role.REDIS)
    for subscription in history.subscriptions if spans else ():
        game = history.games.get(subscription.game_id)
        seen = history.versions_seen.get(subscription.game_id, {})
        for frame in subscription.frames:
            version = frame["version"]
            if version in seen and (not game or game["version"] - version > VERSION_JUMP / 2):
                made_at = _read_frame_time(frame)
                if any(span.start <= seen[version] and made_at <= span.end for span in spans):
                    lost[subscription.game_id].add(version)
    return lost


def was_restored(game: Json) -> bool:
    return bool(game["version"] > VERSION_JUMP)


def may_have_lost_key(history: History, player_id: str, acted_at: float) -> bool:
    """Whether Redis was emptied between the attempts to start a game, one of which acted at this time."""
    calls = [call for call in history.calls if (call.player_id, call.kind) == (player_id, "start")]
    sent = [
        call.span.start for call in calls if call.outcome is Outcome.UNKNOWN and call.span.start <= acted_at
    ]
    if not sent:
        return False
    answered = (
        call.span.end for call in calls if call.outcome is Outcome.SUCCEEDED and call.span.end > max(sent)
    )
    attempts = Span(max(sent), max(acted_at, min(answered, default=acted_at)))
    return any(rebuild.span.overlaps(attempts) for rebuild in history.rebuilds)


def _read_frame_time(frame: Json) -> float:
    """Return when an event was made. For a state, return the latest time that it is known to postdate."""
    if frame["type"] != "state":
        return read_time(frame["at"])
    game = frame["game"]
    return read_time((game.get("clock") or {}).get("at") or game["created_at"])
