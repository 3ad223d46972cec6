"""The numbers by which Discord says why it refused a request."""

import aiohttp
import discord

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What a request raises when Discord refuses it or is out of reach."""

INTERACTION_EXPIRED, ALREADY_ANSWERED = 10062, 40060
CHANNEL_GONE, SERVER_GONE, MESSAGE_GONE = 10003, 10004, 10008
PINS_FULL, TOO_OLD_TO_EDIT = 30003, 30046
NO_ACCESS, INVALID_FORM_BODY = 50001, 50035
THREAD_ARCHIVED, THREAD_LOCKED = 50083, 160005

BEYOND_EDITING = (MESSAGE_GONE, THREAD_ARCHIVED, TOO_OLD_TO_EDIT)
"""The message can't be edited, but a new one can be sent."""
