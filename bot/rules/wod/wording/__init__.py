"""All that this game says on a card."""

from bot.rules.wod.wording import fighting, magic, moves  # noqa: F401 (they register the words for the game's facts)
