"""The game's cards. Importing this registers the words for its facts."""

from bot.rules.dq.wording import checks, entries, items, magic, strikes  # noqa: F401
