"""Keeping pictures that have been shrunk, and reading them back. Upkeep drops those that nothing uses."""

import asyncio
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from bot.play import quotas
from bot.play.records.pictures import StoredPicture
from bot.play.scene import Scene

Use = Literal["portrait", "background"]

_ONE_AT_A_TIME = ThreadPoolExecutor(1, "picture-upload")
"""A decoded photograph takes up to 100 MB."""


async def shrunk(content: bytes, use: Use) -> bytes:
    """An upload as it is kept, or a refusal. It is slow, so await it before taking the server's lock."""

    def shrink() -> bytes:
        from bot.pictures import uploads  # noqa: PLC0415

        return uploads.shrunk(content, uploads.SIZES[use])

    return await asyncio.get_running_loop().run_in_executor(_ONE_AT_A_TIME, shrink)


async def keep(scene: Scene, content: bytes) -> str:
    """The id to refer to it by. It is saved with the action, and outlasts an undo."""
    row = StoredPicture.of(content).row()
    if not await scene.work.get(StoredPicture, row.key):
        await quotas.require_room(scene, StoredPicture, len(row.body))
        scene.work.take([row])
        scene.work.save_in_bulk([row])
    return row.key


async def load(scene: Scene, ids: Iterable[str | None]) -> dict[str, bytes]:
    """By id. Those that are missing are left out."""
    wanted = set(filter(None, ids))
    await scene.work.fetch(StoredPicture, wanted)
    rows = (row for key in wanted if (row := scene.work.stored(StoredPicture, key)))
    return {row.key: StoredPicture.decode(row.body, None).content for row in rows}
