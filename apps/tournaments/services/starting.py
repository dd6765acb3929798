"""Starts the games of a tournament's pairings, or forfeits them. The caller holds the tournament's lock."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from apps.accounts.identity import Identity
from apps.core.ids import generate_id
from apps.games.domain.game import Game, TournamentRound
from apps.games.domain.new_games import set_up_game_between_people
from apps.games.domain.policies import POLICIES
from apps.games.models import SavedGame
from apps.games.services import capacity
from apps.games.storage import indexes, store
from apps.games.storage.store import Commit
from apps.matchmaking import proposals
from apps.matchmaking.entrants import make_entrants
from apps.matchmaking.proposals import Start
from apps.tournaments.domain.results import PairingResult
from apps.tournaments.domain.states import EntryStatus
from apps.tournaments.models import Pairing, Tournament
from apps.tournaments.services import scoring

_BATCH_SIZE = 20  # Redis serves no move while it runs a batch.

# By whether the first and the second player can play.
_FORFEIT_RESULTS = {
    (True, False): PairingResult.FIRST,
    (False, True): PairingResult.SECOND,
    (False, False): PairingResult.NOBODY,
}


class Progress(NamedTuple):
    has_changed: bool
    is_pending: bool  # Whether a game has yet to start, or to reach SQL.


def start_games(tournament: Tournament, now: datetime) -> Progress:
    """Start each undecided pairing whose game does not exist. This is safe to repeat after a crash."""
    saved = SavedGame.objects.filter(id__in=tournament.pairings.filter(result="").values("game_id"))
    candidates = tournament.pairings.filter(result="").exclude(
        is_started=True, game_id__in=saved.values("id")
    )
    if not (pairings := list(candidates.order_by("id"))):
        return Progress(has_changed=False, is_pending=False)
    # A game leaves Redis only once SQL has it, so Redis is read first.
    existing = {*store.read_games([each.game_id for each in pairings]), *saved.values_list("id", flat=True)}
    # If a game was started and Redis has since lost it, clients may have seen its id, so it gets a new one.
    changed = [each for each in pairings if each.is_started != (each.game_id in existing)]
    waiting = [each for each in pairings if not each.is_started and each.game_id not in existing]
    for pairing in changed:
        pairing.game_id = generate_id() if pairing.is_started else pairing.game_id
        pairing.is_started = not pairing.is_started
    if waiting:
        changed += _start_or_forfeit(tournament, waiting, now)
    scoring.save_results(tournament, [each for each in changed if each.result])
    scoring.save_pairings([each for each in changed if not each.result])
    return Progress(bool(changed), is_pending=True)


def find_free(tournament: Tournament, players: Sequence[Identity]) -> set[str]:
    """Return the ids of those who have room for another game."""
    kind = tournament.terms.kind
    counts = indexes.count_live_games([player.id for player in players], kind)
    return {player.id for player in players if counts[player.id] < POLICIES[kind].limit_for(player.kind)}


def _start_or_forfeit(tournament: Tournament, waiting: Sequence[Pairing], now: datetime) -> list[Pairing]:
    """Return the pairings that have changed. One whose player is in another game waits until `forfeit_at`."""
    entries = tournament.entries.filter(
        player__in={player for pairing in waiting for player in pairing.player_ids}, status=EntryStatus.ACTIVE
    )
    active = {entry.player_id: entry.player.identity for entry in entries.select_related("player")}
    free = find_free(tournament, list(active.values()))
    is_late = tournament.forfeit_at is None or tournament.forfeit_at <= now
    ready, changed = [], []
    for pairing in waiting:
        can_play = tuple(player in (free if is_late else active) for player in pairing.player_ids)
        if tournament.is_open and free.issuperset(pairing.player_ids):
            ready.append(pairing)
        elif tournament.is_arena or not tournament.is_open:
            pairing.delete()  # A free player of an arena is simply paired again.
        elif not all(can_play):
            pairing.result = _FORFEIT_RESULTS[can_play[0], can_play[1]]
            pairing.is_forfeit, pairing.finished_at = True, now
            changed.append(pairing)
    if POLICIES[tournament.terms.kind].stays_in_redis:
        ready = ready[: capacity.count_free_slots()]
    for start in range(0, len(ready), _BATCH_SIZE):
        changed += _start_batch(tournament, ready[start : start + _BATCH_SIZE], active)
    return changed


def _start_batch(
    tournament: Tournament, batch: Sequence[Pairing], players: Mapping[str, Identity]
) -> list[Pairing]:
    """Return those that started. A player may have found another game since they were seen to be free."""
    entrants = make_entrants(
        [players[each] for pairing in batch for each in pairing.player_ids], tournament.terms
    )
    moment = store.read_moment()

    def set_up(pairing: Pairing) -> Game:
        first, second = (entrants[player] for player in pairing.player_ids)
        game = set_up_game_between_people(tournament.terms, first, second, moment)
        round_ = TournamentRound(tournament.id, pairing.round)
        return replace(game, id=pairing.game_id, tournament=round_, excuses_aborts=True)

    for pairing, reply in zip(
        batch, proposals.start_games([Start(set_up(each)) for each in batch]), strict=True
    ):
        pairing.is_started = reply is Commit.DONE
    return [pairing for pairing in batch if pairing.is_started]
