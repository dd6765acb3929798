"""The promises about tournaments. The rules of scoring are written again here, from the manual."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from benchmarks.faults.checks import losses
from benchmarks.faults.history import History, Json, Pairing, Span, Tournament, read_time
from benchmarks.support.cluster import Role

_SCORES = {"first": (1.0, 0.0), "second": (0.0, 1.0), "draw": (0.5, 0.5)}


def find_lost_tournaments(history: History) -> Iterator[str]:
    started = set()
    for call in losses.list_durable_calls(history, Role.POSTGRES):
        if not call.tournament_id:
            continue
        if not (tournament := history.tournaments.get(call.tournament_id)):
            yield f"{call.tournament_id}: the tournament is gone"
        elif call.kind == "begin":
            started.add(call.tournament_id)
        elif call.kind == "join" and call.player_id not in tournament.scores.keys() | history.deleted.keys():
            yield f"{call.tournament_id}: {call.player_id} joined, and has no entry"
    known = {call.tournament_id for call in history.calls}
    for tournament_id, tournament in history.tournaments.items():
        if tournament.status == "playing" or (tournament.status == "scheduled" and tournament_id in started):
            yield f"{tournament_id}: it never ended"
        if tournament_id not in known:
            yield f"{tournament_id}: a repeated request made this tournament as well as another"


def find_bad_pairings(history: History) -> Iterator[str]:
    paired = {pairing.game_id for each in history.tournaments.values() for pairing in each.pairings}
    unreplicated = losses.list_unreplicated(history, Role.POSTGRES)
    for game_id, game in history.games.items():
        if game.get("tournament") and game_id not in paired and game.get("abort_reason") != "server":
            created_at = read_time(game["created_at"])
            if not any(map(Span(created_at, created_at).overlaps, unreplicated)):
                yield f"{game_id}: it is a tournament's game, and no pairing knows it"
    for tournament_id, tournament in history.tournaments.items():
        if tournament.format != "arena":
            yield from (f"{tournament_id}: {fault}" for fault in _check_rounds(tournament))


def find_wrong_scores(history: History) -> Iterator[str]:
    for tournament_id, tournament in history.tournaments.items():
        for pairing in tournament.pairings:
            yield from (f"{tournament_id}: {fault}" for fault in _check_result(history, tournament, pairing))
        totals = _add_up(tournament)
        for player_id in tournament.scores.keys() | totals.keys():
            if (score := tournament.scores.get(player_id)) != totals[player_id]:
                yield f"{tournament_id}: {player_id} has {score} points, and earned {totals[player_id]}"


def _check_rounds(tournament: Tournament) -> Iterator[str]:
    seats = Counter(
        (each.round, player) for each in tournament.pairings for player in (each.first, each.second) if player
    )
    for round_, player_id in seats - Counter(set(seats)):
        yield f"{player_id} is paired twice in round {round_}"
    meetings = Counter(frozenset((each.first, each.second)) for each in tournament.pairings if each.second)
    for pair in meetings - Counter(set(meetings)):
        yield f"{sorted(pair)} met twice"
    if (tournament.format, tournament.status) == ("round_robin", "finished"):
        for pair in set(map(frozenset, combinations(tournament.scores, 2))) - set(meetings):
            yield f"{sorted(pair)} never met"


def _check_result(history: History, tournament: Tournament, pairing: Pairing) -> Iterator[str]:
    if not pairing.game_id:
        if not pairing.result and tournament.status == "finished":
            yield f"a pairing of round {pairing.round} was never decided"
    elif not (game := history.games.get(pairing.game_id)):
        yield f"{pairing.game_id} is scored as {pairing.result!r}, and does not exist"
    elif (game["black"]["id"], game["white"]["id"]) != (pairing.first, pairing.second):
        yield f"{pairing.game_id} was not between its pairing's players"
    elif game["finished_at"] and pairing.result != (result := _read_result(game, tournament)):
        yield f"{pairing.game_id} is scored as {pairing.result!r}, and should be {result!r}"


def _read_result(game: Json, tournament: Tournament) -> str:
    """The workload plays no swap opening, so the first player is black."""
    if read_time(game["finished_at"]) > tournament.scores_until:
        return "nobody"
    if game["status"] == "aborted":
        return {"white": "first", "black": "second"}.get(game["aborted_by"], "nobody")
    return {"black": "first", "white": "second"}.get(game["result"]["winner"], "draw")


def _add_up(tournament: Tournament) -> dict[str, float]:
    """An arena gives 2 for a win and 1 for a draw, doubled after two wins in a row."""
    totals: dict[str, float] = defaultdict(float)
    streaks: dict[str, int] = defaultdict(int)
    for pairing in tournament.pairings:
        scores = _SCORES.get(pairing.result, (0.0, 0.0))
        for player_id, score in zip((pairing.first, pairing.second), scores, strict=True):
            if player_id:
                weight = 1 if tournament.format != "arena" else 4 if streaks[player_id] >= 2 else 2
                totals[player_id] += weight * score
                streaks[player_id] = streaks[player_id] + 1 if score == 1 else 0
    return totals
