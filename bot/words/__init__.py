"""Facts and sheets as cards. What only one game says is in that game's `wording`."""

from bot.words import downtime, effects, movement, rolled, shared, things  # noqa: F401 (they register the words that every card may need)
