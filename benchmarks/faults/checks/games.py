"""The promises about games' moves, results, ratings and clocks."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from benchmarks.faults.checks import losses, timeline
from benchmarks.faults.history import Call, History, Json, Outcome, Rating, Span, read_time
from benchmarks.support.cluster import Role

COLORS = ("black", "white")
FIRST_RATING = 1500
LONGEST_WAIT_SECONDS = 20  # This allows for a task that is lost several times, and for a worker to reconnect.
# A command sent just before its process was stopped may reach Redis this much later.
CLOCK_SLACK_SECONDS = 0.25


def find_lost_moves(history: History) -> Iterator[str]:
    leavers = {call.player_id for call in history.calls if call.kind == "delete"}
    for call in losses.list_durable_calls(history, Role.REDIS):
        if not call.game_id or (call.kind == "start" and call.player_id in leavers):
            continue
        if call.game_id not in history.games:
            yield f"{call.game_id}: the game is gone"
        elif call.kind == "move" and call.ply is not None:
            for place in (history.games, history.archived):
                moves = place.get(call.game_id, {}).get("moves", [])
                if moves[call.ply : call.ply + 1] != [call.point]:
                    yield f"{call.game_id}: {call.point} was acknowledged at ply {call.ply}, and is not there"


def find_extra_moves(history: History) -> Iterator[str]:
    possible = {
        (call.game_id, call.player_id, call.ply, call.point)
        for call in history.calls
        if call.outcome is not Outcome.FAILED
    }
    started = {call.game_id for call in history.calls if call.kind == "start"}
    for game_id, log in timeline.gather_logs(history).items():
        game = history.games[game_id]
        for ply, point in enumerate(game["moves"]):
            player_id = game[COLORS[ply % 2]]["id"]
            if player_id and (game_id, player_id, ply, point) not in possible:
                yield f"{game_id}: no call that may have acted put {point} at ply {ply}"
        points = Counter(event["point"] for event in log if event["type"] == "move")
        for point in points - Counter(set(points)):
            yield f"{game_id}: {point} was played twice"
        if _is_between_people(game) or game_id in started:
            continue
        player_id = game["black"]["id"] or game["white"]["id"]
        if not losses.may_have_lost_key(history, player_id, read_time(game["created_at"])):
            yield f"{game_id}: a repeated request started this game as well as another"


def find_divergent_logs(history: History) -> Iterator[str]:
    logs, lost = timeline.gather_logs(history), losses.find_lost_versions(history)
    for subscription in history.subscriptions:
        if not (game := history.games.get(subscription.game_id)):
            if {frame["version"] for frame in subscription.frames} - lost[subscription.game_id]:
                yield f"{subscription.game_id}: the game was watched, and is gone"
            continue
        events, version = {event["version"]: event for event in logs[subscription.game_id]}, 0
        moves: list[str] = []
        for frame in subscription.frames:
            if frame["type"] == "state":
                is_in_order, moves = frame["version"] >= version, list(frame["game"]["moves"])
            else:
                is_in_order = frame["version"] == version + 1
                moves += [frame["point"]] if frame["type"] == "move" else []
                if frame != events.get(frame["version"], frame):
                    yield f"{subscription.game_id}: there are two events of version {frame['version']}"
            if not is_in_order:
                yield f"{subscription.game_id}: a watcher went from version {version} to {frame['version']}"
            version = frame["version"]
            if version in lost[subscription.game_id]:
                continue
            if moves != game["moves"][: len(moves)] or version > game["version"]:
                yield f"{subscription.game_id}: a watcher saw {moves} at version {version}, which was undone"
                break


def find_rollbacks(history: History) -> Iterator[str]:
    """Find games that went back, even if their players then made the same moves again."""
    lost = losses.find_lost_versions(history)
    plies: dict[str, set[tuple[int, int]]] = defaultdict(set)
    for subscription in history.subscriptions:
        ply = 0
        for frame in subscription.frames:
            ply = len(frame["game"]["moves"]) if frame["type"] == "state" else ply + (frame["type"] == "move")
            if frame["version"] not in lost[subscription.game_id]:
                plies[subscription.game_id].add((frame["version"], ply))
    for game_id, game in history.games.items():
        for (_, before), (version, after) in pairwise(sorted(plies[game_id])):
            if after < before:
                yield f"{game_id}: it went back from {before} moves to {after}, at version {version}"
        life = _measure_life(history, game)
        # A game that is over is restored too, if it has yet to show its rating changes.
        seen = history.versions_seen.get(game_id, {})
        was_rated = game["rated"] and game["status"] == "finished"
        until_rated = Span(life.start, seen.get(game["version"], history.ended_at)) if was_rated else life
        if losses.was_restored(game) and not any(
            each.span.overlaps(until_rated) for each in history.rebuilds
        ):
            yield f"{game_id}: it was restored from the database, although no store failed over"
        if game.get("abort_reason") == "server" and not any(
            map(life.overlaps, losses.list_unreplicated(history))
        ):
            yield f"{game_id}: the server aborted it, although no write was lost"


def find_conflicting_results(history: History) -> Iterator[str]:
    observed: dict[str, list[Json]] = defaultdict(list)
    lost = losses.find_lost_versions(history)
    for subscription in history.subscriptions:
        observed[subscription.game_id] += [
            frame.get("game") or frame["changes"]
            for frame in subscription.frames
            if frame["version"] not in lost[subscription.game_id]
        ]
    for game_id, log in timeline.gather_logs(history).items():
        game = history.games[game_id]
        endings = [each for each in observed[game_id] if each.get("status", "playing") != "playing"]
        results = {_describe_result(each) for each in (game, history.archived.get(game_id, {}), *endings)}
        if game["status"] == "playing":
            yield f"{game_id}: it never ended"
        elif len(results) > 1:
            yield f"{game_id}: its results are {sorted(results)}"
        if sum(event["type"] == "end" for event in log) > 1:
            yield f"{game_id}: it ended twice"
    for call in losses.list_durable_calls(history, Role.REDIS):
        if (
            call.kind == "resign"
            and call.game_id in history.games
            and not _has_resigned(history.games[call.game_id], call)
        ):
            yield f"{call.game_id}: a resignation was acknowledged, and is not its result"


def find_misrated_games(history: History) -> Iterator[str]:
    by_game, by_player = defaultdict(list), defaultdict(list)
    for row in history.rating_changes:
        by_game[row.game_id].append((row.player_id, round(row.change, 2)))
        by_player[row.player_id].append(row.change)
    for game_id, log in timeline.gather_logs(history).items():
        game = history.games[game_id]
        seats = [game[color] for color in COLORS] if game["rated"] and game["status"] == "finished" else []
        shown = [(seat["id"], seat.get("rating_change")) for seat in seats]
        if Counter(shown) != Counter(by_game[game_id]):
            yield f"{game_id}: it shows the changes {shown}, and the ledger has {by_game[game_id]}"
        if sum(event["type"] == "rated" for event in log) > 1:
            yield f"{game_id}: it was announced as rated twice"
    for player_id in history.ratings.keys() | by_player.keys():
        (rating, games), changes = (
            history.ratings.get(player_id, Rating(FIRST_RATING, 0)),
            by_player[player_id],
        )
        if games != len(changes) or not math.isclose(rating, FIRST_RATING + sum(changes)):
            yield f"{player_id}: {rating} after {games} games is not the sum of their {len(changes)} changes"


def find_overlapping_games(history: History) -> Iterator[str]:
    """Find players who were in two live games at once.

    `created_at` is taken before a game is committed, so a game counts as started only from when a player
    first saw it or from its first event.
    """
    games_by_player = defaultdict(list)
    for game_id, log in timeline.gather_logs(history).items():
        if _is_between_people(game := history.games[game_id]) and not is_correspondence(game):
            end = _measure_life(history, game).end
            start = min(history.first_seen.get(game_id, end), read_time(log[0]["at"]) if log else end)
            for color in COLORS:
                games_by_player[game[color]["id"]].append((start, end, game_id))
    for player_id, games in games_by_player.items():
        for (_, end, game_id), (next_start, _, next_id) in pairwise(sorted(games)):
            if next_start < end and not _may_have_been_revived(history, game_id, next_id):
                yield f"{player_id}: in {game_id} and {next_id} at once"


def find_stuck_turns(history: History) -> Iterator[str]:
    for wait in timeline.list_waits(history):
        if wait.lasted > LONGEST_WAIT_SECONDS:
            yield f"{wait.game_id}: the computer took {wait.lasted:.1f} s over version {wait.version}"


def find_overcharges(history: History) -> Iterator[str]:
    """Find turns whose clock was charged for an outage, whether or not the player then lost on time."""
    for turn in timeline.list_turns(history):
        if turn.charged > turn.lasted - turn.outage + CLOCK_SLACK_SECONDS:
            yield (
                f"{turn.game_id}: the turn before version {turn.version} took {turn.lasted:.2f} s, "
                f"{turn.outage:.2f} s of it an outage, and cost {turn.charged:.2f} s"
            )


def is_correspondence(game: Json) -> bool:
    return bool((game.get("clock") or {}).get("days"))


def _measure_life(history: History, game: Json) -> Span:
    end = read_time(game["finished_at"]) if game["finished_at"] else history.ended_at
    return Span(read_time(game["created_at"]), end)


def _may_have_been_revived(history: History, game_id: str, next_id: str) -> bool:
    """Whether a failover may have lost a game's first ending, and kept the game that followed it."""
    next_start = read_time(history.games[next_id]["created_at"])
    return losses.was_restored(history.games[game_id]) and any(
        span.overlaps(Span(next_start, history.first_seen.get(next_id, next_start)))
        for span in losses.list_unreplicated(history, Role.REDIS)
    )


def _has_resigned(game: Json, call: Call) -> bool:
    """To resign before both have moved is to abort."""
    loser, winner = COLORS if game["black"]["id"] == call.player_id else COLORS[::-1]
    is_abort = len(game["moves"]) < 2 and game.get("aborted_by") == loser
    return is_abort or _describe_result(game) == f"finished {winner} resignation"


def _is_between_people(game: Json) -> bool:
    return all(game[color]["id"] for color in COLORS)


def _describe_result(game: Json) -> str:
    result = game.get("result") or {}
    return f"{game.get('status')} {result.get('winner')} {result.get('reason')}"
