"""`/undo`."""

import discord
from discord import app_commands

from bot.play.undo import actions as undo
from cogs.ui.base import Cog, Interaction
from cogs.ui.options import options


class Undo(Cog):
    controls = {"undo": undo.undo_pressed}

    @app_commands.command(name="undo")
    @options(person="GM: whose last action")
    async def undo_(self, interaction: Interaction, person: discord.User | None = None) -> None:
        """Take back your last action here. For a GM, anyone's"""
        await self.act(interaction, undo.undo_last, person.id if person else None)


setup = Undo.setup
