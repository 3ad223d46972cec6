"""What happens between two turns."""

from bot.rules.facts import Fact


class RoundOpened(Fact):
    round: int
    reordered: bool
