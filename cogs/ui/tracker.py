"""The writer that keeps each fight's pinned tracker current."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord

from bot.play import tracker
from bot.play.caller import Caller
from bot.play.engine import Play
from bot.play.replies import Reply
from bot.rules.cards import Card
from cogs.ui.messages import messages

log = logging.getLogger(__name__)


class Trackers:
    """One writer a channel, started on demand: it edits at once, pauses, and ends on the newest state."""

    def __init__(self, client: discord.Client, play: Play, pause: float) -> None:
        self._client = client
        self._play = play
        self._pause = pause
        self._stale: dict[int, discord.Interaction] = {}
        self._writers: dict[int, asyncio.Task[None]] = {}

    def refresh(self, caller: Caller, channel: int, cause: discord.Interaction) -> None:
        self._stale[channel] = cause
        if channel not in self._writers:
            self._writers[channel] = asyncio.create_task(
                self._keep_current(Caller(caller.server, channel, channel))
            )

    async def close(self) -> None:
        await asyncio.gather(*self._writers.values())

    async def _keep_current(self, place: Caller) -> None:
        try:
            while self._stale.pop(place.channel, None):
                try:
                    await self._write(place)
                except discord.HTTPException as error:
                    log.warning("Could not update the tracker in %s: %s", place.channel, error)
                except Exception:
                    log.exception("The tracker in %s failed", place.channel)
                await asyncio.sleep(self._pause)
        finally:
            del self._writers[place.channel]

    async def _write(self, place: Caller) -> None:
        posted, fight, reply = await self._play.read(place, tracker.view)
        channel = self._client.get_partial_messageable(place.channel)
        old = channel.get_partial_message(posted.message) if posted and posted.message else None
        if old and posted and posted.fight == fight:
            with suppress(discord.NotFound):
                await old.edit(**messages(reply)[-1], allowed_mentions=discord.AllowedMentions.none())
                return
        elif old:
            with suppress(discord.HTTPException):
                await old.edit(**messages(Reply(Card("The fight is over")))[0], view=None)
                await old.unpin()
        new = await channel.send(**messages(reply)[-1]) if fight else None
        await self._play.keep(place, partial(tracker.remember, fight=fight, message=new.id if new else None))
        if new:
            await new.pin()
