"""Where the first release kept `bot.words.layout`. Games written against it import it from here."""

from bot.words.layout import *  # noqa: F403
