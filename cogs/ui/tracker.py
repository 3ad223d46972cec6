"""The writer that keeps each fight's pinned tracker current."""

import asyncio
import logging
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import aiohttp
import discord

from bot.play.caller import Caller
from bot.play.combat import fights, tracker
from bot.play.engine import Play
from bot.play.records.fights import Fight, Obstacle, Tracker
from bot.play.replies import Picture, Reply
from bot.store.fight_places import fight_places
from cogs.ui import clock, codes, map_pictures
from cogs.ui.tracker_channel import TrackerChannel

log = logging.getLogger(__name__)

_NO_PICTURE = "I need Attach Files here to show the map. Until then, the tracker gives each one's hex."


class _Shown(NamedTuple):
    """Hashes."""

    words: int
    picture: int | None


class Trackers:
    """One writer a channel, started on demand: it edits at once, pauses, and ends on the newest state."""

    def __init__(self, client: discord.Client, play: Play, pause: float) -> None:
        self._client = client
        self._play = play
        self._pause = pause
        self._stale: dict[int, discord.Interaction] = {}
        self._writers: dict[int, asyncio.Task[None]] = {}
        self._shown: dict[int, _Shown] = {}
        """What each tracker shows. An edit that changes nothing would hint at a hidden move."""
        self._drawn: dict[int, tracker.Drawn] = {}

    def refresh(self, caller: Caller, channel: int, cause: discord.Interaction) -> None:
        self._stale[channel] = cause
        if channel not in self._writers:
            place = Caller(caller.server, channel, channel)
            self._writers[channel] = asyncio.create_task(self._keep_current(place))

    async def channel_gone(self, server: int | None, channel: int) -> None:
        self._shown.pop(channel, None)
        self._drawn.pop(channel, None)
        bot = self._client.user.id if self._client.user else 0
        now = clock.now()
        # The journal needs an id that no interaction has, and a channel is deleted only once.
        await self._play.keep(Caller(server, channel, channel, bot, request=channel, at=now), fights.abandon)

    async def end_orphans(self, guild: discord.Guild, deleted: int | None = None) -> None:
        """End the fights whose channel went without an event, as an archived thread does with its parent."""
        for channel, campaign in (await fight_places(self._play.database, guild.id)).items():
            if campaign is None and deleted is None:
                continue  # Fights saved by 1.0.0 have no campaign, and are checked only after a deletion.
            in_doubt = guild.get_channel_or_thread(campaign or channel) is None
            if in_doubt and ((campaign or channel) == deleted or await self._is_gone(channel)):
                await self.channel_gone(guild.id, channel)

    async def _is_gone(self, channel: int) -> bool:
        try:
            await self._client.fetch_channel(channel)
        except codes.FAILURES as error:
            return isinstance(error, discord.NotFound) and error.code == codes.CHANNEL_GONE
        return False

    async def close(self) -> None:
        await asyncio.gather(*self._writers.values())

    async def _keep_current(self, place: Caller) -> None:
        try:
            while cause := self._stale.pop(place.channel, None):
                try:
                    await self._update(place, TrackerChannel(self._client, place.channel, cause))
                except Exception:
                    log.exception("The tracker in %s failed", place.channel)
                await asyncio.sleep(self._pause)
        finally:
            del self._writers[place.channel]

    async def _update(self, place: Caller, where: TrackerChannel) -> None:
        """Nothing here tries twice: what fails waits for the next change."""
        drawn = self._drawn.pop(place.channel, {})
        posted, fight, reply = await self._play.read(place, partial(tracker.view, drawn=drawn))
        if posted and (fight is None or posted.fight != fight.id):
            await where.retire(posted.message, tracker.OVER)
            await self._forget(place)
            posted = None
        if fight is None:
            return
        self._drawn[place.channel] = drawn
        posted = posted or Tracker(channel=place.channel, fight=fight.id)
        if posted.obstacle and not (where.is_here and self._may_have_cleared(posted.obstacle, fight, where)):
            return
        if missing := where.missing_permissions():
            await self._obstructed(place, where, posted, fight, f"I need {missing} here")
            return
        try:
            posted = await self._with_permission_noted(place, where, posted) if reply.map else posted
            await self._write(place, where, posted, reply if posted.may_attach else replace(reply, map=None))
        except discord.HTTPException as error:
            log.warning("Could not update the tracker in %s: %s", place.channel, error)
            if error.code == codes.CHANNEL_GONE:
                await self.channel_gone(place.server, place.channel)
            elif error.code == codes.SERVER_GONE:
                await self._forget(place)
            elif reason := where.obstruction(error):
                await self._obstructed(place, where, posted, fight, reason)
        except (aiohttp.ClientError, OSError) as error:
            log.warning("Could not reach the tracker in %s: %s", place.channel, error)

    @staticmethod
    def _may_have_cleared(obstacle: Obstacle, fight: Fight, where: TrackerChannel) -> bool:
        return obstacle != Obstacle(round=fight.round, permissions=where.permissions.value)

    async def _with_permission_noted(self, place: Caller, where: TrackerChannel, posted: Tracker) -> Tracker:
        if where.is_here and where.permissions.attach_files != posted.may_attach:
            posted = posted.model_copy(update={"may_attach": where.permissions.attach_files})
            await self._remember(place, posted)
            if not posted.may_attach:
                await where.tell("No picture", _NO_PICTURE)
        return posted

    async def _write(self, place: Caller, where: TrackerChannel, posted: Tracker, reply: Reply) -> None:
        words = replace(reply, map=None)
        now = _Shown(hash(repr(words)), map_pictures.fingerprint(reply.map) if reply.map else None)
        before = self._shown.get(place.channel) if posted.message and not posted.obstacle else None
        if before == now:
            return
        self._shown.pop(place.channel, None)
        if posted.message and reply.map and before and before.picture == now.picture:
            # The embed must still name the file that the message already has.
            words.pictures = [Picture(map_pictures.NAME, b"", "")]
            edited = await where.edit(posted.message, words, keep_files=True)
        else:
            reply = await map_pictures.with_picture(reply)
            edited = posted.message is not None and await where.edit(posted.message, reply)
        if not edited:
            reply = await map_pictures.with_picture(reply)
        message = posted.message if edited else await where.post(reply)
        if posted.obstacle or not edited:
            await self._remember(place, posted.model_copy(update={"message": message, "obstacle": None}))
        # If the drawing failed, the message has no file to keep.
        self._shown[place.channel] = now if reply.map or reply.pictures else now._replace(picture=None)
        if message and not edited:
            await where.retire(posted.message, "The tracker has moved further down")
            await where.pin(message, quietly=posted.message is not None)

    async def _obstructed(
        self, place: Caller, where: TrackerChannel, posted: Tracker, fight: Fight, why: str
    ) -> None:
        if not where.is_here:
            return
        obstacle = Obstacle(round=fight.round, permissions=where.permissions.value)
        await self._remember(place, posted.model_copy(update={"obstacle": obstacle}))
        if posted.obstacle is None:
            await where.tell("No tracker", f"{why}. Until then, each turn's message shows the order.")

    async def _remember(self, place: Caller, posted: Tracker) -> None:
        await self._play.keep(place, partial(tracker.remember, posted=posted))

    async def _forget(self, place: Caller) -> None:
        self._shown.pop(place.channel, None)
        await self._play.keep(place, tracker.forget)
