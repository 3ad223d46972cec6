"""The only part of this game that makes cards."""

from bot.rules.dnd.wording import moves  # noqa: F401 (it registers the words for this game's facts)
