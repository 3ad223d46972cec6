"""Where the first release kept `bot.reading.pool_text`. Games written against it import it from here."""

from bot.reading.pool_text import *  # noqa: F403
