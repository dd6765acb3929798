"""The routes that list, create, read, join and run tournaments."""

from datetime import datetime
from typing import Annotated, Any

from django.db.models import Q
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts import online
from apps.accounts.api import READ_METHODS, ApiView, idempotent
from apps.accounts.models import Player
from apps.core.http.openapi import describe
from apps.core.http.pagination import ID_CURSOR, PageQuery
from apps.core.inputs import AnyCase, Nothing
from apps.core.problems import Code, Problem
from apps.tournaments.domain.requests import Admission, Correction, NewTournament, Removal
from apps.tournaments.domain.states import EntryStatus, TournamentStatus
from apps.tournaments.models import Entry, Tournament
from apps.tournaments.schemas import TournamentPage, TournamentReading
from apps.tournaments.services import entries, organising, reading
from engine.text import Text

_ERRORS = (Code.ACCOUNT_REQUIRED, Code.NOT_ALLOWED)


class TournamentsQuery(PageQuery):
    status: Annotated[TournamentStatus, AnyCase] | None = None


class TournamentApiView(ApiView):
    def reply(self, tournament_id: str, status: int = 200) -> Response:
        """Asking about a tournament shows an active player to be present, as an arena needs."""
        caller = self.optional_caller
        document = reading.read_tournament(
            Tournament.objects.find(tournament_id), caller.id if caller else None
        )
        if caller and document.me and document.me.status is EntryStatus.ACTIVE:
            online.mark_online(caller)
        return Response(document, status=status)

    def check_organiser(self, tournament_id: str) -> None:
        if self.account.id != Tournament.objects.find(tournament_id).organiser_id:
            raise Problem(Code.NOT_ALLOWED, Text("Only the organiser can do this."))


class TournamentsView(TournamentApiView):
    open_methods = READ_METHODS
    query_schema = TournamentsQuery

    @describe("listTournaments", TournamentPage)
    def get(self, request: Request) -> Response:
        """Latest start first, or with `status=scheduled` soonest first. Others' private ones are left out."""
        query: TournamentsQuery = self.query
        visible = Q(entry_code="")
        if caller := self.optional_caller:
            visible |= Q(organiser=caller.id) | Q(
                id__in=Entry.objects.filter(player=caller.id).values("tournament")
            )
        rows = Tournament.objects.filter(visible, **({"status": query.status} if query.status else {}))
        sign, beyond = ("", "gt") if query.status is TournamentStatus.SCHEDULED else ("-", "lt")
        if query.cursor:
            rows = rows.filter(_select_beyond(beyond, *ID_CURSOR.read(query.cursor)))
        found = list(
            rows.select_related("organiser").order_by(f"{sign}starts_at", f"{sign}id")[: query.limit + 1]
        )
        page = found[: query.limit]
        link = ID_CURSOR.link(request, (page[-1].starts_at, page[-1].id)) if found != page else None
        return Response(TournamentPage(results=reading.read_tournaments(page), next=link))

    @describe("createTournament", TournamentReading, *_ERRORS, body=NewTournament, status=201)
    @idempotent
    def post(self, request: Request) -> Response:
        """Organise a tournament. The organiser plays only if they join it."""
        organiser = self.account
        tournament = organising.create(self.read_body(NewTournament), organiser.id, self.idempotency_key)
        return self.reply(tournament.id, status=201)


def _select_beyond(lookup: str, starts_at: datetime, key: Any) -> Q:
    return Q(**{f"starts_at__{lookup}": starts_at}) | Q(starts_at=starts_at, **{f"id__{lookup}": key})


class TournamentView(TournamentApiView):
    open_methods = READ_METHODS

    @describe("getTournament", TournamentReading)
    def get(self, request: Request, tournament_id: str) -> Response:
        """One tournament. For 30 s after asking, a player counts as present in an arena."""
        return self.reply(tournament_id)


class JoinView(TournamentApiView):
    @describe("joinTournament", TournamentReading, *_ERRORS, body=Admission)
    @idempotent
    def post(self, request: Request, tournament_id: str) -> Response:
        """Enter, or return after withdrawing or being paused."""
        player = self.account
        entries.join(tournament_id, player.id, self.read_body(Admission).entry_code or "")
        return self.reply(tournament_id)


class WithdrawView(TournamentApiView):
    @describe("withdrawFromTournament", TournamentReading, *_ERRORS)
    @idempotent
    def post(self, request: Request, tournament_id: str) -> Response:
        """Be paired no more. Results stay, and a game in play goes on."""
        player = self.account
        self.read_body(Nothing)
        entries.withdraw(tournament_id, player.id)
        return self.reply(tournament_id)


class StartView(TournamentApiView):
    @describe("startTournament", TournamentReading, *_ERRORS)
    @idempotent
    def post(self, request: Request, tournament_id: str) -> Response:
        """As its organiser, start it now."""
        self.check_organiser(tournament_id)
        self.read_body(Nothing)
        organising.start_now(tournament_id, self.caller.id)
        return self.reply(tournament_id)


class CancelView(TournamentApiView):
    @describe("cancelTournament", TournamentReading, *_ERRORS)
    @idempotent
    def post(self, request: Request, tournament_id: str) -> Response:
        """As its organiser, cancel it. Before the start, that also ends a repeating series."""
        self.check_organiser(tournament_id)
        self.read_body(Nothing)
        organising.cancel(tournament_id, self.caller.id)
        return self.reply(tournament_id)


class RemoveView(TournamentApiView):
    @describe("removeFromTournament", TournamentReading, *_ERRORS, body=Removal)
    @idempotent
    def post(self, request: Request, tournament_id: str) -> Response:
        """As its organiser, remove a player for good. The log records it."""
        self.check_organiser(tournament_id)
        removal = self.read_body(Removal)
        player = Player.objects.find_account(removal.name)
        organising.remove_player(tournament_id, self.caller.id, player.id, removal.reason)
        return self.reply(tournament_id)


class CorrectView(TournamentApiView):
    @describe("correctTournamentResult", TournamentReading, *_ERRORS, body=Correction)
    @idempotent
    def post(self, request: Request, tournament_id: str) -> Response:
        """As its organiser, change what a pairing scores. The log records it, and ratings do not change."""
        self.check_organiser(tournament_id)
        organising.correct_result(tournament_id, self.caller.id, self.read_body(Correction))
        return self.reply(tournament_id)
