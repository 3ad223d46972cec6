"""Facts and sheets as cards. What only one game says is in that game's `wording`."""

from bot.words import shared  # noqa: F401 (it registers the words that every card may need)
