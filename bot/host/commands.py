"""Telling Discord about the commands, only when it doesn't have them already.

Asking Discord, rather than remembering what was sent, stays right after a restore or a change of application.
"""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord.ext import commands

from bot.errors import HostingError

log = logging.getLogger(__name__)

# Discord adds fields of its own and leaves out what is false or empty, so only these are compared.
_PLAIN = ("name", "description", "type", "value", "min_value", "max_value", "min_length", "max_length")
_FLAGS = ("required", "autocomplete", "nsfw")
_SETS = ("contexts", "integration_types", "channel_types")
_NESTED = ("options", "choices")

_PORTAL = "https://discord.com/developers/applications"
_UPGRADE = "upgrade Ten Again, or report this message"
_REMEDIES = {
    30034: "Discord limits how many commands may be created in a day. Start the bot again tomorrow.",
    50001: f"Check at {_PORTAL} that DISCORD_TOKEN belongs to this application, and that it is not disabled.",
    50035: (
        f"At {_PORTAL}, on your application's Installation page, tick both Guild Install and User Install, "
        f"and start the bot again. If both were ticked, {_UPGRADE}."
    ),
    50240: f"At {_PORTAL}, turn Activities off and delete their Launch command, or use a new application.",
}
_LONGEST_CAUSE = 300


def _essence(part: Mapping[str, Any]) -> list[object]:
    permissions = part.get("default_member_permissions")
    return [
        None if permissions is None else int(permissions),
        *(part.get(key) for key in _PLAIN),
        *(bool(part.get(key)) for key in _FLAGS),
        *(set(part.get(key) or ()) for key in _SETS),
        *([_essence(child) for child in part.get(key) or ()] for key in _NESTED),
    ]


def _by_name(payloads: Iterable[Mapping[str, Any]]) -> dict[str, list[object]]:
    return {payload["name"]: _essence(payload) for payload in payloads}


async def sync_if_changed(bot: commands.AutoShardedBot) -> None:
    assert bot.application_id is not None  # noqa: S101 (set at login)
    wanted = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    try:
        if _by_name(await bot.http.get_global_commands(bot.application_id)) == _by_name(wanted):
            return
        await bot.tree.sync()
    except discord.HTTPException as error:
        # Without a code of Discord's own, the answer comes from an outage or from something in between.
        if not error.code or isinstance(error, discord.DiscordServerError):
            raise
        cause = " ".join(error.text.split())[:_LONGEST_CAUSE]
        raise HostingError(
            f"Discord refused the bot's commands (error {error.code}): {cause}",
            _REMEDIES.get(error.code, f"Start the bot again. If that happens again, {_UPGRADE}."),
        ) from error
    log.info("Sent %d commands to Discord", len(wanted))
