"""All that this game says on a card."""

from bot.rules.wod.wording import moves  # noqa: F401 (it registers the words for the game's facts)
