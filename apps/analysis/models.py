from django.db import models
from django.utils import timezone

from apps.accounts.models import Player
from apps.ratings.glicko import Skill
from engine.rules import Board, Rules


class JobStatus(models.TextChoices):
    PENDING = "pending"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Job(models.Model):
    """A search that a worker owes, and then its result."""

    class Kind(models.TextChoices):
        ANALYSIS = "analysis"
        HINT = "hint"
        REVIEW = "review"
        ANSWER = "answer"  # To a move in a puzzle.

    id = models.CharField(primary_key=True, max_length=32)
    kind = models.CharField(max_length=16, choices=Kind)
    status = models.CharField(max_length=16, choices=JobStatus, default=JobStatus.PENDING)
    progress = models.FloatField(default=0)
    request = models.JSONField()
    result = models.JSONField(null=True)
    fingerprint = models.CharField(max_length=64, unique=True)  # Its id, unless its result is shared.
    owner = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="jobs")  # Until it ends.
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, db_index=True)  # When a worker may take it. Null once it ends.
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["kind", "created_at"], name="jobs_by_age")]

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"


class Rated(models.Model):
    """A puzzle rating, which is Glicko-2 with each first attempt as a game."""

    rating = models.FloatField(default=Skill().rating)
    deviation = models.FloatField(default=Skill().deviation)
    volatility = models.FloatField(default=Skill().volatility)
    attempts = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.rating, self.deviation, self.volatility, self.played_at)


class Puzzle(Rated):
    id = models.CharField(primary_key=True, max_length=32)  # The same for every image of the position.
    rules = models.CharField(max_length=16)
    size = models.PositiveSmallIntegerField()
    moves = models.JSONField()
    solution = models.JSONField()  # A shortest VCF, with its blocks and its five.
    fours = models.PositiveSmallIntegerField()
    is_starter = models.BooleanField(default=False, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["rules", "rating"], name="puzzles_by_rating")]

    def __str__(self) -> str:
        return f"{self.fours} fours in {self.rules}"

    @property
    def board(self) -> Board:
        return Board(rules=Rules(self.rules), size=self.size).replay(self.moves)


class PuzzleRating(Rated):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="puzzle_rating")

    def __str__(self) -> str:
        return f"{self.rating:.0f}"


class PuzzleResult(models.Model):
    """How a player's first attempt ended. Later ones change nothing."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzle_results", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="results")
    solved = models.BooleanField()
    rating_change = models.FloatField(null=True)  # A guest has no rating.
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_result_a_puzzle")]

    def __str__(self) -> str:
        return f"{self.puzzle_id} {'solved' if self.solved else 'failed'}"


class MissedWin(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="missed_wins", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="misses")
    game_id = models.CharField(max_length=32)
    ply = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_miss_a_puzzle")]

    def __str__(self) -> str:
        return f"ply {self.ply} of {self.game_id}"
