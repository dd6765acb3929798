"""The clock process's jobs for games."""

from apps.core import uptime
from apps.core.faults import carrying_on
from apps.core.queues import Queue, prompt
from apps.core.redis import get_redis
from apps.games.actions import PLAY_TASK, SAVE_TASK, Order, execute
from apps.games.agenda import Agenda, claim_due, has_room, list_games_between_people
from apps.games.commands import Tick
from apps.games.game import Status
from apps.games.loading import find_game
from apps.games.models import SavedGame

FORMAT_KEY = "format"
FORMAT_VERSION = 1

_REFUNDED_KEY = "games:refunded-downtime"
_BATCH = 100


def meet_deadlines() -> None:
    while game_ids := claim_due(Agenda.DEADLINES, _BATCH):
        _tick(game_ids)


def refund_downtime() -> None:
    """After an outage, tell every running game's followers where its clocks now stand."""
    downtime = get_redis().hget(uptime.KEY, "downtime") or "0"
    if downtime != (get_redis().get(_REFUNDED_KEY) or "0"):
        _tick(list_games_between_people())
        get_redis().set(_REFUNDED_KEY, downtime)


async def vouch_for_service() -> None:
    """The one job here that runs in each web process instead."""
    await uptime.vouch_forever(Agenda.DEADLINES)


def resend_computer_turns() -> None:
    if has_room(Queue.COMPUTER, Agenda.COMPUTER_TURNS):
        for game_id in claim_due(Agenda.COMPUTER_TURNS, _BATCH):
            prompt(Queue.COMPUTER, PLAY_TASK, game_id)


def send_saves() -> None:
    while has_room(Queue.ARCHIVE, Agenda.UNSAVED) and (game_ids := claim_due(Agenda.UNSAVED, _BATCH)):
        prompt(Queue.ARCHIVE, SAVE_TASK, game_ids)


def recover_from_wipe() -> None:
    """A Redis without the format's number is new or has been emptied, and needs the live games back."""
    if not get_redis().exists(FORMAT_KEY):
        for game_id in list(SavedGame.objects.filter(status=Status.PLAYING).values_list("id", flat=True)):
            find_game(game_id)
        get_redis().set(FORMAT_KEY, FORMAT_VERSION)


def _tick(game_ids: list[str]) -> None:
    for game_id in game_ids:
        with carrying_on(f"Could not keep the time of game {game_id}"):
            execute(Order(game_id, Tick()))
