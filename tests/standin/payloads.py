"""The least of Discord's objects that discord.py accepts."""

import base64
from typing import NamedTuple

APPLICATION = 100_000_000_000_000_001
TOKEN = f"{base64.b64encode(str(APPLICATION).encode()).decode()}.Stand0.in-only-{'x' * 30}"
BOT_PERMISSIONS = 2252074691709952
MANAGE_SERVER = 1 << 5
MOMENT = "2026-01-01T00:00:00+00:00"


class Seat(NamedTuple):
    """Who is typing, and where. A server's shard is `(server >> 22) % shards`."""

    user: int = 11
    server: int = 2 << 22
    channel: int = 21
    gm: bool = True


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def application():
    return {
        "id": str(APPLICATION),
        "name": "Ten Again",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def server(server_id):
    everyone = {"id": str(server_id), "name": "@everyone", "permissions": str(BOT_PERMISSIONS)}
    return {"id": str(server_id), "name": "Table", "owner_id": "1", "roles": [everyone], "unavailable": False}


def message(message_id, channel_id, body):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": user(APPLICATION),
        "timestamp": MOMENT,
        "edited_timestamp": None,
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
        "attachments": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
    }


def interaction(interaction_id, kind, seat, data):
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": f"interaction-secret-{interaction_id}",
        "version": 1,
        "context": 0,
        "authorizing_integration_owners": {"0": str(seat.server)},
        "app_permissions": str(BOT_PERMISSIONS),
        "attachment_size_limit": 10 << 20,
        "guild_id": str(seat.server),
        "channel_id": str(seat.channel),
        "channel": {"id": str(seat.channel), "type": 0, "name": "table", "position": 0},
        "member": {
            "user": user(seat.user),
            "roles": [],
            "flags": 0,
            "joined_at": MOMENT,
            "permissions": str(MANAGE_SERVER if seat.gm else 0),
        },
        "data": data,
    }


def command(path, options, focused=None):
    """`path` is the command with its subcommand, as in `sheet new`."""
    name, *below = path.split()
    types = {str: 3, int: 4, bool: 5}
    nested = [
        {"name": key, "type": types[type(value)], "value": value, "focused": key == focused}
        for key, value in options.items()
    ]
    for kind, part in enumerate(reversed(below), start=1):
        nested = [{"name": part, "type": kind, "options": nested}]
    return {"id": "1", "name": name, "type": 1, "options": nested}


def as_stored(part):
    """A command as Discord gives it back: without what is false or empty, and its permissions as text."""
    if isinstance(part, list):
        return [as_stored(item) for item in part]
    if not isinstance(part, dict):
        return part
    return {
        key: str(value) if key == "default_member_permissions" else as_stored(value)
        for key, value in part.items()
        if value is not None and value is not False and value != []
    }
