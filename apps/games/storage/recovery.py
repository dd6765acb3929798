"""Refills a Redis that has lost its data. A Redis without the `format` key is new, or has been emptied."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from apps.accounts import fence
from apps.core.errors import log_and_continue
from apps.core.ids import generate_id
from apps.core.problems import Code, Problem
from apps.core.redis.client import Script, get_redis
from apps.core.redis.gate import CHECKPOINT_KEY, FORMAT_KEY
from apps.games.domain.game import Status
from apps.games.models import Participation, SavedGame
from apps.games.storage import announcements, indexes
from apps.games.storage.loading import load_game
from apps.games.storage.restore import restore_correspondence_games, restore_ending
from engine.text import Text

FORMAT_VERSION = 1

_MARKER = f"restoring:{generate_id()}"  # Each process has its own marker.
_LONGEST_SECONDS = 3600
_BATCH_SIZE = 150
_RECENT = timedelta(days=3)  # For this long, the end of a correspondence game is worth a notice.

# If the marker has gone, Redis was emptied again meanwhile, and the work must start over.
_FINISH = Script("if redis.call('DEL', KEYS[1]) == 1 then redis.call('SET', KEYS[2], ARGV[1], 'NX') end")


def describe_unreadable_format(found: str) -> str | None:
    """Return a message for the operator, if this release cannot read a Redis with this `format`."""
    if not found or (found.isdecimal() and int(found) <= FORMAT_VERSION):
        return None
    return (
        f"Redis holds data of format {found[:20]!r}, and this release reads up to {FORMAT_VERSION}. "
        "Upgrade Openfour, or set REDIS_URL to another Redis."
    )


def restore_games() -> None:
    if get_redis().exists(FORMAT_KEY):
        return
    get_redis().set(_MARKER, 1, ex=_LONGEST_SECONDS)
    # The checkpoint must come first, or the refilled Redis would be taken for an old copy that predates it.
    if not get_redis().exists(CHECKPOINT_KEY):
        return
    fence.restore_fences()
    live = SavedGame.objects.filter(status=Status.PLAYING).order_by("-created_at")
    is_correspondence = Exists(Participation.objects.filter(game=OuterRef("id"), is_correspondence=True))
    _restore_singly(list(live.exclude(is_correspondence).values_list("id", flat=True)))
    waiting = list(live.filter(is_correspondence).values_list("id", flat=True))
    for start in range(0, len(waiting), _BATCH_SIZE):
        with log_and_continue("Could not restore a batch of games"):
            restore_correspondence_games(waiting[start : start + _BATCH_SIZE])
        _restore_singly(indexes.find_unknown(waiting[start : start + _BATCH_SIZE]))
    _follow_up_endings(is_correspondence)
    _FINISH([_MARKER, FORMAT_KEY], FORMAT_VERSION).run()


def _follow_up_endings(is_correspondence: Exists) -> None:
    """Owe again what follows the saving of an ending, since only Redis knew whether that had been done."""
    recent = SavedGame.objects.filter(finished_at__gt=timezone.now() - _RECENT)
    is_practice = Exists(Participation.objects.filter(game=OuterRef("id"), practiced_at__isnull=False))
    lacks_changes = Q(state__rated=True, state__black__rating_change=None) | Q(
        is_practice, state__practice=None
    )
    incomplete = recent.filter(lacks_changes, status=Status.FINISHED, state__voided=False)
    for game_id in list(incomplete.values_list("id", flat=True)):
        with log_and_continue(f"Could not restore game {game_id}"):
            restore_ending(game_id)
    for game_id in list(recent.filter(is_correspondence).values_list("id", flat=True)):
        announcements.add(game_id)


def _restore_singly(game_ids: list[str]) -> None:
    for game_id in game_ids:
        with log_and_continue(f"Could not restore game {game_id}"):
            load_game(game_id)


def is_restored() -> bool:
    """Until the live games are back, Redis cannot tell who is free to start another."""
    return (
        bool(get_redis().exists(FORMAT_KEY)) or not SavedGame.objects.filter(status=Status.PLAYING).exists()
    )


def check_restored() -> None:
    if not is_restored():
        raise Problem(
            Code.UNAVAILABLE, Text("The server is restoring its games. Try again shortly."), retry_after=2
        )
