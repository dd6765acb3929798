"""Builds an `Entrant`: a player together with what their seat in a new game will show."""

from collections.abc import Sequence

from django.utils import timezone

from apps.accounts.identity import Identity
from apps.accounts.models import Player
from apps.core.compiled_query import CompiledQuery
from apps.core.times import to_ms
from apps.games.domain.policies import GameKind
from apps.games.domain.terms import Entrant, Terms
from apps.games.services import history, vacations
from apps.ratings.glicko import Skill
from apps.ratings.standings import fetch_skill, fetch_skills

_BARS = CompiledQuery(
    lambda player_id: Player.objects.filter(id=player_id).exclude(barred_at=None).values_list("id")
)


def check_may_be_rated(player: Identity, terms: Terms) -> None:
    if terms.rated and _BARS(player.id):
        Player.objects.get(id=player.id).check_not_barred()


def make_entrant(player: Identity, terms: Terms) -> Entrant:
    history.save_pending(player.id)  # A game that has only just ended may not have been rated yet.
    return _build_entrant(player, terms, fetch_skill(player.id, terms.rating_pool))


def make_entrants(players: Sequence[Identity], terms: Terms) -> dict[str, Entrant]:
    """Build them by player id, with their ratings as SQL has them now."""
    skills = fetch_skills([player.id for player in players], terms.rating_pool)
    return {player.id: _build_entrant(player, terms, skills[player.id]) for player in players}


def _build_entrant(player: Identity, terms: Terms, skill: Skill) -> Entrant:
    entrant = Entrant(player=player, rating=skill.rating, provisional=skill.is_provisional)
    if terms.kind is GameKind.CORRESPONDENCE and (
        until := vacations.read_status(player.id, timezone.now()).until
    ):
        entrant.vacation_until_ms = to_ms(until)
    return entrant
