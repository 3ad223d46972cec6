"""`/roll`, and the buttons that any roll can leave behind."""

from discord import app_commands
from discord.app_commands import Range

from bot.play import moves, rolls, sealed
from bot.play.replies import Audience
from cogs.ui import autocomplete
from cogs.ui.base import Cog, Interaction
from cogs.ui.options import options


class Roll(Cog):
    anywhere = True
    controls = {"answer": moves.answer, "sealed-open": sealed.open_card, "sealed-reveal": sealed.reveal_card}

    @app_commands.command()
    @options(
        dice=("2d6+3, 4d6kh3, a pool or traits", autocomplete.pool_traits),
        modifier="Added to the total, the pool or the chance",
    )
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        character: str | None = None,
        modifier: Range[int, -1000, 1000] = 0,
        comment: str | None = None,
        visibility: Audience = "everyone",
    ) -> None:
        """Roll dice, or anything from your sheet"""
        await self.act(
            interaction,
            rolls.roll,
            dice,
            character=character,
            modifier=modifier,
            comment=comment,
            visibility=visibility,
        )


setup = Roll.setup
