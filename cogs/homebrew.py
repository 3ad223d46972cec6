"""`/homebrew`."""

from functools import partial

import discord

from bot.play.transfer import homebrew
from cogs.ui.base import Cog, Interaction, group
from cogs.ui.options import options
from cogs.ui.uploads import take_in


class Homebrew(Cog):
    homebrew_ = group("homebrew", "This server's own gear, spells, creatures and more")

    @homebrew_.command(name="import")
    @options(file="TOML with all of this server's homebrew for one game")
    async def import_(
        self, interaction: Interaction, file: discord.Attachment, game: str | None = None
    ) -> None:
        """GM: add, change or take away table entries"""
        read = partial(homebrew.read, self.bot.play.games)
        await take_in(interaction, file, read, homebrew.keep, allow=homebrew.require_right, game=game)

    @homebrew_.command()
    @options()
    async def export(self, interaction: Interaction, game: str | None = None) -> None:
        """GM: download this server's homebrew, to edit or to share"""
        await self.act(interaction, homebrew.export, self.bot.play.games, game)


setup = Homebrew.setup
