"""Looks through a player's latest rated games, and raises a flag for what a moderator should see.

Whoever has finished a rated game is screened for boosting, which is cheap. Only those who stand out are
compared with the engine. A flag opens a case, and has no other effect.
"""

from collections.abc import Callable, Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Max, Q, Sum
from django.utils import timezone

from apps.accounts.identity import PlayerKind
from apps.accounts.models import Player
from apps.core.redis.client import get_redis
from apps.core.redis.queues import Queue, notify_if_idle
from apps.core.runtime.scheduler import due_when
from apps.core.work.backlog import Backlog
from apps.core.work.budgets import CpuBudget
from apps.games.domain.game import Game
from apps.games.storage import archive
from apps.moderation.domain import boosting, engine_use
from apps.moderation.domain.engine_use import Grades
from apps.moderation.domain.kinds import FlagKind
from apps.moderation.models import Case, GameCheck
from apps.moderation.services import cases
from apps.ratings.models import RatingChange
from apps.ratings.ranks import select_leaderboard
from apps.tournaments.domain.states import TournamentStatus
from apps.tournaments.models import Tournament
from engine.rules import Board, Color, Opening

GradeGame = Callable[[Board, Color, Opening], Grades]

# The ids of players to screen: those with an open case, and the rest. Each has half of the CPU budget, and
# the first may spend an hour's worth at once.
SCREENINGS, ROUTINE_SCREENINGS = Backlog("moderation:screenings"), Backlog("moderation:routine-screenings")
BUDGETS = {
    SCREENINGS: CpuBudget("moderation:cpu-seconds", settings.FAIR_PLAY_SECONDS / 2, burst_seconds=3600),
    ROUTINE_SCREENINGS: CpuBudget("moderation:routine-cpu-seconds", settings.FAIR_PLAY_SECONDS / 2),
}

_CURSOR_KEY, _CURSOR_SECONDS, _MAX_ROWS = "moderation:last-rating-change", 7 * 24 * 3600, 5000
_JUST_ENDED, _RECENT, _NEW_ACCOUNT = timedelta(minutes=1), timedelta(days=7), timedelta(days=14)
_LEADERS = 10
_FAST_RISE = 300


def queue_players() -> None:
    """The clock process runs this, for those who have just finished a rated game or won an event.

    PostgreSQL can commit ids out of order, so a game may be passed over. The player's next game makes up for
    it, since a screening reads all of their latest games.
    """
    last_id = RatingChange.objects.aggregate(last=Max("id"))["last"] or 0
    after_id = max(int(get_redis().get(_CURSOR_KEY) or 0), last_id - _MAX_ROWS)
    rows = RatingChange.objects.filter(id__gt=after_id, id__lte=last_id)
    ended = Tournament.objects.filter(finished_at__gt=timezone.now() - _JUST_ENDED)
    players = {*rows.values_list("player", flat=True), *map(_find_winner, ended)}
    ROUTINE_SCREENINGS.add_missing(list(filter(None, players)))
    get_redis().set(_CURSOR_KEY, last_id, ex=_CURSOR_SECONDS)


@due_when(f"math.min(earliest('{SCREENINGS.key}'), earliest('{ROUTINE_SCREENINGS.key}'))")
def notify_due_screenings() -> None:
    """The clock process runs this. No worker is woken for players who must wait for the budget."""
    if find_next():
        notify_if_idle(Queue.ANALYSIS)


def find_next() -> tuple[Backlog, str] | None:
    """Return the player who has waited longest, with their backlog, if its budget allows."""
    for backlog, budget in BUDGETS.items():
        if (due := backlog.list_due(limit=1)) and budget.has_room():
            return backlog, due[0][0]
    return None


def screen_player(backlog: Backlog, grade_game: GradeGame, player_id: str) -> None:
    if player := Player.objects.filter(id=player_id, deleted_at=None).first():
        games = read_latest_games(player_id, boosting.GAMES_SCREENED)
        _flag_boosting(player, games)
        if player.kind != PlayerKind.BOT and (backlog is SCREENINGS or _stands_out(player)):
            _flag_engine_use(player, games, grade_game)
    backlog.remove(player_id)
    if (
        backlog is ROUTINE_SCREENINGS
        and Case.objects.filter(player=player_id, opened_at__isnull=False).exists()
    ):
        SCREENINGS.add(player_id)


def read_latest_games(player_id: str, count: int) -> list[Game]:
    """Read the rated games that count, the latest first."""
    ids = list(
        RatingChange.objects.filter(player=player_id)
        .order_by("-id")
        .values_list("game_id", flat=True)[:count]
    )
    games = archive.read_games(ids)
    return [games[each] for each in ids if each in games]


def _flag_boosting(player: Player, games: Sequence[Game]) -> None:
    feeders = _find_feeders(player, games)
    for kind in FlagKind:
        # Few players show a pattern, so the earlier flags are read only for those who do.
        if boosting.find_pattern(kind, player.id, games, feeders):
            flagged = cases.list_flagged(player.id, kind)
            fresh = [game for game in games if game.id not in flagged]
            if found := boosting.find_pattern(kind, player.id, fresh, feeders):
                cases.add_flag(player.id, kind, [game.id for game in found])


def _find_feeders(player: Player, games: Sequence[Game]) -> set[str]:
    opponents = {each for game in games for each in game.player_ids} - {player.id}
    rows = RatingChange.objects.filter(
        player__in=opponents, player__created_at__gt=timezone.now() - _NEW_ACCOUNT
    )
    lost_here = Q(score=0, game_id__in=[game.id for game in games])
    counts = rows.values_list("player").annotate(played=Count("id"), lost=Count("id", filter=lost_here))
    return {opponent for opponent, played, lost in counts if played == lost}


def _stands_out(player: Player) -> bool:
    """Whether the player has risen fast, is near the top of a leaderboard, or has lately won an event."""
    now = timezone.now()
    rises = (
        player.rating_changes.filter(created_at__gt=now - _RECENT).values("pool").annotate(rise=Sum("change"))
    )
    if rises.filter(rise__gte=_FAST_RISE).exists():
        return True
    for pool in player.ratings.filter(played_at__gt=now - _RECENT).values_list("pool", flat=True):
        if (
            player.id
            in select_leaderboard(pool, player.kind, now).values_list("player", flat=True)[:_LEADERS]
        ):
            return True
    events = Tournament.objects.filter(entries__player=player, finished_at__gt=now - _RECENT)
    return player.id in map(_find_winner, events)


def _find_winner(tournament: Tournament) -> str | None:
    if tournament.status != TournamentStatus.FINISHED:
        return None
    return tournament.entries.ranked().values_list("player", flat=True).first()


def _flag_engine_use(player: Player, games: Sequence[Game], grade_game: GradeGame) -> None:
    flagged = cases.list_flagged(player.id, FlagKind.ENGINE_USE)
    fresh = [game for game in games[: engine_use.GAMES_WEIGHED] if game.id not in flagged]
    checks = player.game_checks.filter(game_id__in=[game.id for game in fresh])
    grades = {check.game_id: engine_use.read_grades(check.grades) for check in checks}
    for game in fresh:
        if game.id not in grades and (color := game.find_color(player.id)):
            grades[game.id] = grade_game(game.board, color, game.opening)
            _save_check(GameCheck(player=player, game_id=game.id, grades=grades[game.id]))
    if count := engine_use.count_suspicious(grades[game.id] for game in fresh):
        cases.add_flag(player.id, FlagKind.ENGINE_USE, [game.id for game in fresh[:count]])


@transaction.atomic
def _save_check(check: GameCheck) -> None:
    if Player.objects.lock(id=check.player_id, deleted_at=None):
        GameCheck.objects.bulk_create([check], ignore_conflicts=True)
