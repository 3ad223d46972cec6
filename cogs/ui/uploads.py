"""Taking in an attachment: download it and read it first, and only then take the server's lock."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

from bot import limits
from bot.errors import RefusalError
from bot.play import stored_pictures
from bot.play.caller import Caller
from bot.play.engine import Outcome
from bot.play.records.unfinished import Upload
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.play.transfer.documents import mebibytes
from bot.play.transfer.export_reading import in_a_thread
from bot.text import clean
from cogs.ui.base import Interaction

T = TypeVar("T")

_DOWNLOAD_SECONDS = 60


async def take_in(
    interaction: Interaction,
    file: discord.Attachment,
    read: Callable[[Scene, Upload], T],
    keep: Callable[[Scene, Upload, T], Awaitable[Reply]],
    *,
    allow: Callable[[Scene], None] = Scene.require_server,
    most_bytes: int = limits.UPLOAD_BYTES,
    name: str | None = None,
    game: str | None = None,
    npc: bool | None = None,
) -> None:
    """`allow` refuses before anything is downloaded, `read` runs in a thread, and `keep` is the action."""
    play = interaction.client.play

    async def prepare(scene: Scene) -> tuple[Upload, T]:
        allow(scene)
        content = await _download(file, most_bytes)
        upload = Upload(filename=clean(file.filename), content=content, name=name, game=game, npc=npc)
        return upload, await in_a_thread(content, lambda: read(scene, upload))

    async def work(caller: Caller) -> Outcome:
        upload, found = await play.read(caller, prepare)
        return await play.act(caller, lambda scene: keep(scene, upload, found))

    await interaction.client.responder.answer(interaction, work)


async def take_in_picture(
    interaction: Interaction,
    file: discord.Attachment,
    use: stored_pictures.Use,
    keep: Callable[[Scene, str], Awaitable[Reply]],
    *,
    allow: Callable[[Scene], Awaitable[object]],
) -> None:
    """`allow` refuses before anything is downloaded. `keep` is the action, and gets the picture's id."""
    play = interaction.client.play

    async def work(caller: Caller) -> Outcome:
        await play.read(caller, allow)
        picture = await stored_pictures.shrunk(await _download(file, limits.PICTURE_BYTES), use)

        async def action(scene: Scene) -> Reply:
            return await keep(scene, await stored_pictures.keep(scene, picture))

        return await play.act(caller, action)

    await interaction.client.responder.answer(interaction, work)


async def _download(file: discord.Attachment, most_bytes: int) -> bytes:
    if file.size > most_bytes:
        raise RefusalError(
            f"That file is too big: {mebibytes(file.size)}, and {mebibytes(most_bytes)} is the most."
        )
    try:
        return await asyncio.wait_for(file.read(), _DOWNLOAD_SECONDS)
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError):
        raise RefusalError("I couldn't fetch that file from Discord. Attach it again.") from None
