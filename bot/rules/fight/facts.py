"""What happens between two turns."""

from typing import Self

from bot.rules.facts import Fact


class RoundOpened(Fact):
    round: int
    reordered: bool


class EffectEnded(Fact):
    name: str

    def public(self) -> Self | None:
        return None if self.who and self.who.hidden else self
