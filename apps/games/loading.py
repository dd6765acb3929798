"""Finding a game, wherever it is kept."""

from dataclasses import dataclass

from apps.core.sql import run_sql
from apps.games import archive, store
from apps.games.game import Game
from apps.games.store import Receipt


@dataclass(frozen=True, slots=True)
class Found:
    game: Game
    in_redis: bool
    now_ms: int
    receipt: Receipt | None


def find_game(game_id: str, receipt: Receipt | None = None) -> Found:
    """Also looks for an earlier receipt under the same key. Raises a problem if there is no such game."""
    while True:
        loaded = store.read_loaded(store.load(game_id, receipt).run(), receipt)
        if game := loaded.game or archive.fetch_game(game_id):
            return Found(game, loaded.game is not None, loaded.now_ms, loaded.receipt)


async def find_game_async(game_id: str, receipt: Receipt | None = None) -> Found:
    loaded = store.read_loaded(await store.load(game_id, receipt).run_async(), receipt)
    if loaded.game:
        return Found(loaded.game, True, loaded.now_ms, loaded.receipt)
    return await run_sql(find_game, game_id, receipt)
