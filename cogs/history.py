"""`/history`."""

from discord import app_commands
from discord.app_commands import Range

from bot.play import history
from cogs.ui.base import Cog, Interaction
from cogs.ui.options import options


class History(Cog):
    controls = {history.PAGE: history.turn_page}

    @app_commands.command(name="history")
    @options(count="Actions to a page")
    async def history_(self, interaction: Interaction, count: Range[int, 1, history.MOST] = 15) -> None:
        """See privately what has been changed in this channel, and by whom"""
        await self.act(interaction, history.recent, count)


setup = History.setup
