"""`/forecast`."""

from discord import app_commands

from cogs.encounters import own_encounters
from cogs.ui.base import Cog, Interaction
from cogs.ui.options import options


class Forecast(Cog):
    @app_commands.command()
    @options(encounter=("One of your encounters. Left out: the fight that is running here", own_encounters))
    async def forecast(self, interaction: Interaction, encounter: str | None = None) -> None:
        """GM: play a fight hundreds of times, and see the party's chance to win"""
        await self.bot.responder.answer(
            interaction, lambda caller: self.bot.forecaster.forecast(caller, encounter)
        )


setup = Forecast.setup
