"""The routes of a player's record and history."""

from typing import Annotated

from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.api import ApiView
from apps.accounts.identity import Identity
from apps.core.inputs import AnyCase
from apps.core.pages import PageQuery, take_page
from apps.core.schema import describe
from apps.games import history
from apps.games.game import Status
from apps.games.shapes import GameState, show_game
from engine.levels import Level


class Me(Identity):
    record: dict[Level, history.Tally] = Field(
        description="Against the computer, by the level a game ended on."
    )


class MeView(ApiView):
    @describe("getMe", Me)
    def get(self, request: Request) -> Response:
        """The caller, with their wins, draws and losses against each level."""
        return Response(Me(**vars(self.caller), record=history.tally_record(self.caller.id)))


class HistoryQuery(PageQuery):
    status: Annotated[Status, AnyCase] | None = None


class GamePage(BaseModel):
    results: list[GameState]
    next: str | None


class MyGamesView(ApiView):
    query_shape = HistoryQuery

    @describe("listMyGames", GamePage)
    def get(self, request: Request) -> Response:
        """The caller's games, newest first."""
        rows, link = take_page(history.select_games(self.caller.id, self.query.status), request, self.query)
        return Response(GamePage(results=list(map(show_game, history.read_games(rows))), next=link))
