"""Logging to standard error, with every token blotted out."""

import logging
import re

# Whoever holds an interaction's token can post as the bot for 15 minutes, and it is part of the URL.
_TOKEN_IN_URL = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+")
_NOISE = re.compile("voice will NOT be supported|logging in using static token")


class RedactingFormatter(logging.Formatter):
    """Works on the finished text, so tracebacks are covered too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = _TOKEN_IN_URL.sub(r"\1[token]", super().format(record))
        return text.replace(self._token, "[token]") if self._token else text


def start_logging(level: str, *, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    # At DEBUG these print whole payloads and queries: tokens, and everything that players type.
    for library in ("discord", "aiosqlite", "filelock"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.getLogger().level))
    # Voice libraries and the message intent are no concern of this bot, and it reports its own login.
    logging.getLogger("discord.client").addFilter(lambda record: not _NOISE.search(record.getMessage()))
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)
