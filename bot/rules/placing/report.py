"""What became of each thing that a text said."""

from dataclasses import dataclass, field

from bot.rules.cards import Section
from bot.text import shorten

_LONGEST_QUOTE = 100


@dataclass
class Report:
    ratings: dict[str, int] = field(default_factory=dict)
    """By the trait's key."""
    changes: list[str] = field(default_factory=list)
    """`Strength 2 → 3`."""
    stored: list[str] = field(default_factory=list)
    """`Strength 3`."""
    added: list[str] = field(default_factory=list)
    """All but the ratings, of what was stored."""
    read_as: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def add(self, what: str) -> None:
        for lines in (self.changes, self.stored, self.added):
            lines.append(what)

    def leave(self, text: str, why: str) -> None:
        self.unplaced.append(f"“{shorten(text, _LONGEST_QUOTE)}”: {why}")

    def interpret(self, text: str, meaning: str) -> None:
        self.read_as.append(f"{shorten(text, _LONGEST_QUOTE)} → {meaning}")

    def skip(self, text: str) -> None:
        self.skipped.append(shorten(text, _LONGEST_QUOTE))

    @property
    def doubts(self) -> list[Section]:
        """All that was not taken just as it was written."""
        sections = [
            Section("Not placed", self.unplaced),
            Section("Read as", self.read_as),
            Section("Skipped as headings or notes", list(dict.fromkeys(self.skipped))),
        ]
        return [section for section in sections if section.lines]
