"""Telling Discord about the commands, only when it doesn't have them already.

Asking Discord, rather than remembering what was sent, stays right after a restore or a change of application.
"""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

from discord.ext import commands

log = logging.getLogger(__name__)

# Discord adds fields of its own and leaves out what is false or empty, so only these are compared.
_PLAIN = ("name", "description", "type", "value", "min_value", "max_value", "min_length", "max_length")
_FLAGS = ("required", "autocomplete", "nsfw")
_SETS = ("contexts", "integration_types", "channel_types")
_NESTED = ("options", "choices")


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
    if _by_name(await bot.http.get_global_commands(bot.application_id)) != _by_name(wanted):
        await bot.tree.sync()
        log.info("Sent %d commands to Discord", len(wanted))
