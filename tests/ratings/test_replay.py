"""Voiding a game replays the later ones in batches, while more games end and more are voided."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from random import Random

import pytest
from django.db import connection, transaction
from django.utils import timezone

from apps.accounts.models import Player
from apps.core.ids import generate_id
from apps.ratings import replay, updates
from apps.ratings.glicko import Skill, rate_pair
from apps.ratings.models import Rating, RatingChange, RatingReplay
from tests.support.server import wait_for

pytestmark = pytest.mark.usefixtures("storage_access")

RULES = "freestyle"


class League:
    """Rates games in the database, and remembers them in order to work out what the ratings must be."""

    def __init__(self, seed, player_ids=()):
        self.rng, self.games = Random(seed), {}
        others = [
            Player.objects.create(kind="account", name="Replayed", banned_at=timezone.now()) for _ in range(6)
        ]
        self.player_ids = [*player_ids, *(player.id for player in others)]

    def play(self, count=1):
        for _ in range(count):
            first, second = self.rng.sample(self.player_ids, 2)
            score, at = self.rng.choice([0, 0.5, 1]), timezone.now() - timedelta(hours=self.rng.random())
            self.games[game_id := generate_id()] = first, second, score, at
            with transaction.atomic():
                updates.rate_games([updates.RatedGame(game_id, RULES, {first: score, second: 1 - score}, at)])

    def void(self, game_id):
        del self.games[game_id]
        with transaction.atomic():
            replay.set_voided(game_id, RULES, True)

    def check(self):
        skills, changes, counts = defaultdict(Skill), {}, defaultdict(int)
        for game_id, (first, second, score, at) in self.games.items():
            for player, skill in zip(
                (first, second), rate_pair(skills[first], skills[second], score, at), strict=True
            ):
                changes[game_id, player] = skill.rating - skills[player].rating
                skills[player] = skill
                counts[player] += 1
        rows = RatingChange.objects.filter(player__in=self.player_ids)
        assert {(row.game_id, row.player_id): row.change for row in rows} == changes
        for rating in Rating.objects.filter(player__in=self.player_ids):
            assert (rating.skill, rating.games) == (skills[rating.player_id], counts[rating.player_id])


def await_replay():
    wait_for(lambda: not RatingReplay.objects.exclude(after_id=None).exists(), 60)


@pytest.mark.parametrize("seed", range(6))
def test_any_mix_of_endings_voids_and_batches_gives_the_ratings_of_the_games_that_remain(seed, monkeypatch):
    monkeypatch.setattr(replay, "_BATCH_ROWS", 3 + seed)  # An odd size splits a game between two batches.
    league = League(seed)
    league.play(20)
    for _ in range(40):
        match league.rng.choice(["play", "play", "batch", "batch", "batch", "void"]):
            case "play":
                league.play()
            case "batch":
                replay.replay_batch(RULES)
            case "void":
                league.void(league.rng.choice(list(league.games)))
    while replay.replay_batch(RULES):
        pass
    league.check()


def test_games_that_end_during_a_long_replay_are_counted_exactly(monkeypatch):
    monkeypatch.setattr(replay, "_BATCH_ROWS", 7)
    league = League(0)
    league.play(60)
    league.void(next(iter(league.games)))

    def run_replay():
        while replay.replay_batch(RULES):
            pass
        connection.close()

    with ThreadPoolExecutor(2) as threads:
        replays = [threads.submit(run_replay) for _ in range(2)]
        league.play(60)
    for each in replays:
        each.result()
    await_replay()
    league.check()


def test_the_admin_voids_an_old_game_with_one_batch_and_leaves_the_rest_to_a_worker(server, admin, ann, ben):
    voided = ann.beat(ben)
    league = League(0, [ann.id, ben.id])
    league.play(250)
    ratings = [ann.rating(), ben.rating()]
    with server.pause("worker"):
        admin.act_on_game(voided, "void")
        assert [ann.rating(), ben.rating()] == [each | {"games": each["games"] - 1} for each in ratings]
        league.play(5)
    await_replay()
    league.check()
