"""The channel where a tracker hangs: posting, editing and pinning, and what Discord's refusals mean."""

import logging

import discord

from bot.play.replies import Reply
from bot.rules.cards import Card, Tone
from bot.text import listed
from cogs.ui import codes
from cogs.ui.messages import pages

log = logging.getLogger(__name__)

_VOICE = (discord.ChannelType.voice, discord.ChannelType.stage_voice)


class TrackerChannel:
    """Messages go through the channel, since an interaction's token dies long before a fight ends."""

    def __init__(self, client: discord.Client, channel: int, cause: discord.Interaction) -> None:
        self._channel = client.get_partial_messageable(channel)
        self._cause = cause
        self.is_here = cause.channel_id == channel
        """If not, a sheet was changed from elsewhere, and `cause` tells nothing of this channel."""
        self.permissions = cause.app_permissions if self.is_here else discord.Permissions.all()
        self._kind = cause.channel.type if self.is_here and cause.channel else None

    def obstruction(self, error: discord.HTTPException) -> str | None:
        """What someone must put right, if the error won't pass by itself."""
        if error.code in (codes.THREAD_ARCHIVED, codes.THREAD_LOCKED):
            return "This thread needs unlocking"
        if error.code == codes.NO_ACCESS and self._kind is discord.ChannelType.private_thread:
            return "Mention me in this private thread to let me in, and the tracker will come next round"
        if isinstance(error, discord.Forbidden):
            return f"I need {listed(self._needed())} here"
        return None

    def missing_permissions(self) -> str:
        return listed(name for name, granted in self._needed().items() if not granted)

    def _needed(self) -> dict[str, bool]:
        allowed = self.permissions
        needed = {"View Channel": allowed.view_channel}
        if self._kind in _VOICE:
            needed["Connect"] = allowed.connect
        if isinstance(self._cause.channel, discord.Thread):
            needed["Send Messages in Threads"] = allowed.send_messages_in_threads
        else:
            needed["Send Messages"] = allowed.send_messages
        return needed | {"Embed Links": allowed.embed_links}

    async def post(self, reply: Reply) -> int:
        [page] = pages(reply)
        return (await self._channel.send(**page.as_new())).id

    async def edit(self, message: int, reply: Reply, *, keep_files: bool = False) -> bool:
        """False if it takes a new message instead."""
        [page] = pages(reply)
        changes = page.as_edit()
        if keep_files:
            del changes["attachments"]
        try:
            await self._channel.get_partial_message(message).edit(**changes)
        except discord.HTTPException as error:
            if error.code in codes.BEYOND_EDITING:
                return False
            raise
        return True

    async def pin(self, message: int, *, quietly: bool) -> None:
        """A tracker works unpinned too."""
        advice = "I need Pin Messages here"
        if self._kind in _VOICE:
            advice = "A voice channel's chat has no pins, so use /init show when it has scrolled away"
        elif self.permissions.pin_messages:
            try:
                await self._channel.get_partial_message(message).pin()
            except discord.HTTPException as error:
                log.warning("Could not pin the tracker in %s: %s", self._channel.id, error)
                if not isinstance(error, discord.Forbidden):
                    advice = (
                        "This channel's pins are full" if error.code == codes.PINS_FULL else "Discord refused"
                    )
            else:
                return
        if not quietly:
            await self.tell("The tracker isn't pinned", f"{advice}. It is kept up to date all the same.")

    async def retire(self, message: int | None, title: str) -> None:
        """Take an old tracker's buttons and pin away, as far as Discord allows."""
        if message is None or not self.permissions.view_channel:
            return
        try:
            if self.permissions.pin_messages and self._kind not in _VOICE:
                await self._channel.get_partial_message(message).unpin()
        except discord.HTTPException as error:
            log.info("Could not unpin an old tracker in %s: %s", self._channel.id, error)
            if isinstance(error, discord.NotFound):
                return
        try:
            await self.edit(message, Reply(Card(title)))
        except discord.HTTPException as error:
            log.info("Could not close an old tracker in %s: %s", self._channel.id, error)

    async def tell(self, title: str, text: str) -> None:
        """As a follow-up, which needs no permission."""
        if not self.is_here:
            return
        [page] = pages(Reply(Card(title, lines=[text], tone=Tone.BAD)))
        try:
            await self._cause.followup.send(**page.as_new())
        except discord.HTTPException as error:
            log.warning("Could not say what the tracker in %s needs: %s", self._channel.id, error)
