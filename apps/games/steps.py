"""One change to a game, which its followers see as one event."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from apps.games.game import Game, Result, Status


@dataclass(frozen=True, slots=True)
class Step:
    type: str
    game: Game  # As the step leaves it.
    details: Mapping[str, object] = field(default_factory=dict)


def end_game(game: Game, result: Result | None, now_ms: int) -> Step:
    """Every ending is this step. One without a result is an abort."""
    status = Status.FINISHED if result else Status.ABORTED
    return Step("end", replace(game, status=status, result=result, finished_at_ms=now_ms))
