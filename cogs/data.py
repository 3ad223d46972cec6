"""`/data`, the purge of servers that have removed the bot, and that of unused pictures."""

import logging
from functools import partial
from typing import Literal

import discord

from bot import limits
from bot.play import retention
from bot.play.transfer import erasure, moving, personal_data, server_data
from cogs.ui import clock
from cogs.ui.base import Cog, Interaction, group
from cogs.ui.options import options
from cogs.ui.uploads import take_in

log = logging.getLogger(__name__)

Scope = Literal["me", "server"]
_DAY = 24 * 60 * 60
_SCOPE = "Your own data, or with Manage Server the whole server's"


class Data(Cog):
    controls = {
        "person-delete": erasure.delete,
        "server-delete": server_data.delete,
        "server-replace": server_data.replace,
        moving.MOVE: moving.move,
    }
    data = group("data", "All that the bot keeps about you, or about this server")
    _pictures_dropped_at = 0

    @data.command()
    @options(scope=_SCOPE)
    async def export(self, interaction: Interaction, scope: Scope = "me") -> None:
        """Download your data, or the server's"""
        await self.act(interaction, server_data.export if scope == "server" else personal_data.export)

    @data.command(name="import")
    @options(file="From /data export")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Manage Server: bring in a server's export. It asks before replacing"""
        await take_in(
            interaction,
            file,
            partial(server_data.read, self.bot.play.games),
            server_data.keep,
            allow=server_data.require_right,
            most_bytes=limits.EXPORT_BYTES,
        )

    @data.command()
    async def move(self, interaction: Interaction) -> None:
        """Manage Server: bring another channel's notes and party purse into this one"""
        await self.act(interaction, moving.offer)

    @data.command()
    @options(scope=_SCOPE)
    async def delete(self, interaction: Interaction, scope: Scope = "me") -> None:
        """Delete your data, or the server's, for good. It asks first"""
        await self.act(interaction, (server_data if scope == "server" else erasure).ask_to_delete)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await retention.removed(self.bot.play, guild.id, clock.now())

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.joined(self.bot.play, guild.id)

    @Cog.listener("on_ready")
    @Cog.listener("on_upkeep")
    async def review_removals(self) -> None:
        # Until every shard is ready the list is partial. After that it includes the servers in an outage.
        if self.bot.is_ready():
            present = {guild.id for guild in self.bot.guilds}
            for server in await retention.review(self.bot.play, present, clock.now()):
                log.info("Purged server %d, which removed the bot %d days ago", server, retention.GRACE_DAYS)

    @Cog.listener("on_upkeep")
    async def drop_unused_pictures(self) -> None:
        if clock.now() - self._pictures_dropped_at >= _DAY:
            self._pictures_dropped_at = clock.now()
            await retention.drop_unused_pictures(self.bot.play)


setup = Data.setup
