"""The time, from discord.py's clock, which tests can move."""

import discord


def now() -> int:
    """Unix time."""
    return int(discord.utils.utcnow().timestamp())
