"""Where the first release kept `bot.rules.common.pools`. Games written against it import it from here."""

from bot.rules.common.pools import *  # noqa: F403
