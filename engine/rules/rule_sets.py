"""Each rule set as one small definition, which the referee and the search both read."""

from dataclasses import dataclass
from enum import StrEnum

from engine.rules.points import Color

FIVE = 5


@dataclass(frozen=True)
class RuleSet:
    sizes: range = range(9, 21)
    overline_wins_for: frozenset[Color] = frozenset()

    def wins(self, color: Color, length: int) -> bool:
        """Whether an unbroken run of this length wins."""
        return length == FIVE or (length > FIVE and color in self.overline_wins_for)


class Rules(StrEnum):
    FREESTYLE = "freestyle"


RULE_SETS = {
    Rules.FREESTYLE: RuleSet(overline_wins_for=frozenset(Color)),
}
