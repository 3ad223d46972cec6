"""A health track of bashing, lethal and aggravated marks. What a full track means is each game's own."""

from typing import Literal

from bot.rules.facts import Facts
from bot.rules.facts.shared import Healed
from bot.rules.figure import AnyFigure
from bot.rules.health import Healing
from bot.rules.sheet import Changing, Count
from bot.rules.terms import number
from bot.text import listed

DamageType = Literal["bashing", "lethal", "aggravated"]
LIGHTEST_FIRST = ("bashing", "lethal", "aggravated")
DAMAGE_TYPES = ("lethal", "bashing", "aggravated")


class Wounds(Changing):
    bashing: Count = 0
    lethal: Count = 0
    aggravated: Count = 0

    @property
    def marked(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    def marks(self, type_: str) -> int:
        count: int = getattr(self, type_)
        return count

    def mark(self, type_: str, count: int) -> None:
        setattr(self, type_, self.marks(type_) + count)

    def boxes(self, size: int, penalty: int = 0) -> str:
        """Worst first: ✱ aggravated, ☒ lethal, ◪ bashing, ☐ clear."""
        track = "✱" * self.aggravated + "☒" * self.lethal + "◪" * self.bashing + "☐" * (size - self.marked)
        return f"{track} {number(penalty)}" if penalty else track

    def worst_first(self) -> dict[str, int]:
        return {type_: self.marks(type_) for type_ in LIGHTEST_FIRST[::-1] if self.marks(type_)}

    def in_words(self) -> str:
        return listed(f"{self.marks(type_)} {type_}" for type_ in LIGHTEST_FIRST[::-1] if self.marks(type_))


def clear_marks(figure: AnyFigure, healing: Healing) -> Facts:
    wounds: Wounds = figure.state
    cleared = Wounds()
    for type_ in (healing.type,) if healing.type else LIGHTEST_FIRST:
        count = min(wounds.marks(type_), healing.restored - cleared.marked)
        wounds.mark(type_, -count)
        cleared.mark(type_, count)
    yield Healed(figure.who, cleared.worst_first())
