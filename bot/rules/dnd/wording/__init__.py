"""The only part of this game that makes cards."""

from bot.rules.dnd.wording import entries, moves, powers  # noqa: F401 (they register the words for its facts and tables)
