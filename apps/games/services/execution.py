"""The one path for every change to a game: load it, decide, commit, and only then acknowledge."""

import time
from dataclasses import dataclass, field

from apps.accounts import fence
from apps.core import logs, metrics
from apps.core.fast_replace import replace
from apps.core.problems import Code, Problem
from apps.core.redis import uptime
from apps.core.redis.client import ScriptCall
from apps.core.redis.idempotency import IdempotencyRecord
from apps.core.redis.queues import Queue, notify
from apps.games.domain.commands import Command, Move, Tick
from apps.games.domain.decide import decide
from apps.games.domain.difficulty import Difficulty
from apps.games.domain.game import Game
from apps.games.domain.moment import Moment
from apps.games.domain.policies import GameKind
from apps.games.schemas.game import serialize_events
from apps.games.storage import store
from apps.games.storage.indexes import UNSAVED
from apps.games.storage.loading import LoadedGame, load_game, load_game_async
from apps.games.storage.store import Commit
from engine.text import Text

# A commit conflicts only because another one succeeded, so this many conflicts in a row mean a flood.
_MAX_ATTEMPTS = 50
_TICK = Tick()


@dataclass(frozen=True, slots=True)
class CommandRequest:
    game_id: str
    command: Command
    player_id: str | None = None
    key: str | None = None  # The client's idempotency key.
    lag_ms: int = 0
    even_strength: int | None = None  # See `Moment`.
    saves_itself: bool = False  # Whether the caller saves the result, so that no worker need be told.
    received_at: float = field(default_factory=time.monotonic)

    def make_idempotency_record(self) -> IdempotencyRecord | None:
        if not (self.key and self.player_id):
            return None
        text = f"{self.game_id} {self.command.canonical_text()}"
        return IdempotencyRecord.create(self.player_id, self.key, text)


@dataclass(frozen=True, slots=True)
class Change:
    game: Game
    events: list[str]
    commit: ScriptCall | None
    refusal: Problem | None


def execute(request: CommandRequest) -> Change:
    """Apply a command to a game, or raise the problem that refuses it."""
    logs.game_id.set(request.game_id)
    record = request.make_idempotency_record()
    for _ in range(_MAX_ATTEMPTS):
        loaded = load_game(request.game_id, record, with_presence=True)
        change = _plan(request, record, loaded)
        if not change.commit or _is_done(change.commit.run()):
            return _after_commit(request, change)
    raise _too_many_conflicts()


async def execute_async(request: CommandRequest, cached: Game | None = None) -> Change:
    """As `execute`, for the event loop. A move is first tried on `cached`, which saves loading the game."""
    record = request.make_idempotency_record()
    if (
        cached
        and cached.time_control
        and cached.has_started
        and isinstance(request.command, Move)
        and (now_ms := uptime.estimate_time())
    ):
        moment = Moment(max(now_ms, cached.touched_at_ms), cached.downtime_ms)
        change = _plan(request, record, LoadedGame(cached, True, moment, None))
        # The commit fails if the cached game or the estimated time was wrong. A refusal or a repeated
        # move commits nothing, so those are decided again below, on the stored game.
        if change.events and change.commit and not change.refusal:  # noqa: SIM102
            if _is_done(await change.commit.run_async()):
                return _after_commit(request, change)
    for _ in range(_MAX_ATTEMPTS):
        loaded = await load_game_async(request.game_id, record, with_presence=True)
        change = _plan(request, record, loaded)
        if not change.commit or _is_done(await change.commit.run_async()):
            return _after_commit(request, change)
    raise _too_many_conflicts()


async def load_current(game_id: str) -> LoadedGame:
    """Load a game with its presence, after committing anything that the passing of time has done to it."""
    loaded = await load_game_async(game_id, with_presence=True)
    if not decide(loaded.game, _TICK, None, loaded.moment).steps:
        return loaded
    await execute_async(CommandRequest(game_id, _TICK))
    return await load_game_async(game_id, with_presence=True)


def enqueue_owed_work(game: Game) -> None:
    """Ask a worker to play the computer's turn, or to save a change that does not wait for a batch."""
    if difficulty := game.computer_to_move:
        notify(choose_queue(difficulty), game.id)
    elif not game.is_live or game.kind is GameKind.CORRESPONDENCE:
        UNSAVED.notify(game.id)


def choose_queue(difficulty: Difficulty) -> Queue:
    return Queue.MASTER if difficulty.is_slow else Queue.COMPUTER


def _plan(request: CommandRequest, record: IdempotencyRecord | None, loaded: LoadedGame) -> Change:
    """Decide the command, and prepare its commit without running it."""
    game, moment = loaded.game, loaded.moment
    if record and loaded.stored_record:
        record.match(loaded.stored_record)
        return Change(game, [], None, None)
    moment = replace(moment, lag_ms=request.lag_ms, even_strength=request.even_strength)
    decision = decide(game, request.command, request.player_id, moment)
    events = list(serialize_events(game, decision.steps, moment.now_ms)) if decision.steps else []
    record = None if decision.refusal else record
    commit = None
    if events or record:
        commit = store.commit(
            decision.game,
            expected_version=game.version if loaded.in_redis else 0,
            events=events,
            record=record,
            moment=moment if game.time_control and game.is_live else None,
            sender_id=request.player_id,
            is_listed=loaded.in_redis
            and decision.game.is_live
            and decision.game.player_ids == game.player_ids,
        )
    return Change(decision.game, events, commit, decision.refusal)


def _is_done(reply: int) -> bool:
    """Return False if the commit conflicted and must be decided again."""
    if reply == Commit.FENCED:
        raise fence.gone_error()
    return reply == Commit.DONE


def _after_commit(request: CommandRequest, change: Change) -> Change:
    if change.events and not request.saves_itself:
        enqueue_owed_work(change.game)
    if change.refusal:
        raise change.refusal
    if isinstance(request.command, Move):
        metrics.MOVE_SECONDS.observe(time.monotonic() - request.received_at)
    return change


def _too_many_conflicts() -> Problem:
    return Problem(Code.UNAVAILABLE, Text("The game is changing too fast. Try again."), retry_after=1)
