"""What an organiser can do: create, start and cancel a tournament, remove a player, and correct a result.

An administrator can do the same, so each function takes its actor, whom the caller has authorised.
"""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from apps.accounts.models import Player
from apps.core.ids import derive_id, generate_id
from apps.core.problems import Code, Problem
from apps.core.redis.rate_limits import RateLimit
from apps.games.domain.terms import Terms
from apps.games.storage import store
from apps.tournaments.domain.requests import Correction, NewTournament
from apps.tournaments.domain.results import PairingResult
from apps.tournaments.domain.states import (
    OPEN_STATUSES,
    EarlyEnd,
    EntryStatus,
    TournamentFormat,
    TournamentStatus,
)
from apps.tournaments.models import LogEntry, Tournament
from apps.tournaments.services import entries, lifecycle, scoring
from apps.tournaments.services.scheduling import changing_tournament
from engine.text import Text

MAX_OPEN_TOURNAMENTS = 10  # For each organiser.
NEW_TOURNAMENTS = RateLimit(Text("new tournaments"), 30, 24 * 3600)
RULINGS = RateLimit(Text("removals and corrections"), 300, 3600)

_MAX_NOTICE = timedelta(days=366)
_MAX_CLOCK_ERROR = timedelta(minutes=10)  # A start that is no further in the past than this means "now".


@transaction.atomic
def create(request: NewTournament, organiser_id: str, key: str | None = None) -> Tournament:
    """With an idempotency key, a repeat finds its tournament even if Redis never recorded the first reply."""
    now, organiser = timezone.now(), Player.objects.lock_active(organiser_id)
    text = f"{organiser_id} {key} {request.model_dump_json()}"
    tournament_id = derive_id(text, settings.SECRET_KEY) if key else generate_id()
    if earlier := Tournament.objects.filter(id=tournament_id).first():
        return earlier
    if not now - _MAX_CLOCK_ERROR <= request.starts_at <= now + _MAX_NOTICE:
        raise Problem.for_field(
            "starts_at", Text("It must be between now and a year from now.", code="start_out_of_range")
        )
    _check_quota(organiser)
    return Tournament.objects.create(
        **request.model_dump(include={"name", "format", "minutes", "rounds", "break_seconds", "bots"}),
        id=tournament_id,
        organiser=organiser,
        stored_terms=request.model_dump(mode="json", include=set(Terms.model_fields)),
        cycles=(request.cycles or 1) if request.format is TournamentFormat.ROUND_ROBIN else None,
        entry_code=request.entry_code or "",
        repeat=request.repeat or "",
        starts_at=request.starts_at,
        due_at=request.starts_at,
        downtime_ms=store.read_moment().downtime_ms,
    )


def start_now(tournament_id: str, actor_id: str) -> None:
    """It does nothing to a tournament that is already playing."""
    with changing_tournament(tournament_id) as tournament:
        entries.check_open(tournament)
        if tournament.status == TournamentStatus.PLAYING:
            return
        if tournament.entries.count() < 2 and not tournament.is_arena:
            raise Problem(Code.NOT_ALLOWED, Text("It needs at least two players."))
        if tournament.repeat:  # Starting it creates the next edition.
            _check_quota(tournament.organiser)
        lifecycle.begin(tournament, timezone.now())
        tournament.log.create(actor_id=actor_id, action=LogEntry.Action.STARTED)


def cancel(tournament_id: str, actor_id: str) -> None:
    """Games in play go on, but score nothing. Cancelling before the start also ends a repeating series."""
    with changing_tournament(tournament_id) as tournament:
        entries.check_open(tournament)
        tournament.end(TournamentStatus.CANCELLED, timezone.now(), EarlyEnd.CANCELLED)
        tournament.log.create(actor_id=actor_id, action=LogEntry.Action.CANCELLED)


def remove_player(tournament_id: str, actor_id: str, player_id: str, reason: str) -> None:
    """They cannot return, and rank last. Their opponents keep their results. It works after the end too."""
    RULINGS.consume(actor_id)
    with changing_tournament(tournament_id) as tournament:
        if not tournament.entries.filter(player=player_id).exclude(status=EntryStatus.REMOVED).exists():
            raise Problem(Code.NOT_FOUND, Text("That player is not in this tournament."))
        entries.take_out(tournament, player_id, EntryStatus.REMOVED)
        tournament.log.create(
            actor_id=actor_id, action=LogEntry.Action.REMOVED, player_id=player_id, reason=reason
        )


def correct_result(tournament_id: str, actor_id: str, correction: Correction) -> None:
    """Change what a pairing scores. The game, its rating and the rounds already paired stay as they are."""
    RULINGS.consume(actor_id)
    with changing_tournament(tournament_id) as tournament:
        if not (pairing := tournament.pairings.filter(id=correction.pairing).first()):
            raise Problem(Code.NOT_FOUND, Text("This tournament has no such pairing."))
        if not (pairing.result and pairing.second_id):
            raise Problem(Code.NOT_ALLOWED, Text("Only a decided pairing of two players can be corrected."))
        tournament.log.create(
            actor_id=actor_id,
            action=LogEntry.Action.CORRECTED,
            pairing=pairing,
            old_result=pairing.result,
            new_result=correction.result,
            reason=correction.reason,
        )
        pairing.result, pairing.is_corrected = correction.result, True
        pairing.is_forfeit &= correction.result is not PairingResult.DRAW
        scoring.save_results(tournament, [pairing])


def _check_quota(organiser: Player) -> None:
    if organiser.organised_tournaments.filter(status__in=OPEN_STATUSES).count() >= MAX_OPEN_TOURNAMENTS:
        detail = Text(
            "You have {limit} tournaments that are not over, which is the limit.", limit=MAX_OPEN_TOURNAMENTS
        )
        raise Problem(Code.NOT_ALLOWED, detail)
    NEW_TOURNAMENTS.consume(organiser.id)
