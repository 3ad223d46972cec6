"""`/roll`, and the buttons that any roll can leave behind."""

from discord import app_commands

from bot.play.combat import answering
from bot.play.replies import Audience
from bot.play.rolling import again, rolls, sealed
from cogs.ui import autocomplete
from cogs.ui.base import Cog, Interaction
from cogs.ui.options import options
from cogs.ui.rolls import MODIFIER, Modifier, macros_and_traits


class Roll(Cog):
    anywhere = True
    controls = {
        "answer": answering.answer,
        "sealed-open": sealed.open_card,
        "sealed-reveal": sealed.reveal_card,
        again.VERB: rolls.roll_again,
    }

    @app_commands.command()
    @options(
        dice=("2d6+3, 4d6kh3, a pool, traits or a macro", macros_and_traits),
        modifier=MODIFIER,
        target=("For a weapon, a spell or a macro of one: at whom", autocomplete.any_character),
    )
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        character: str | None = None,
        target: str | None = None,
        modifier: Modifier = 0,
        comment: str | None = None,
        visibility: Audience = "everyone",
    ) -> None:
        """Roll dice, or anything from your sheet"""
        await self.act(
            interaction,
            rolls.roll,
            dice,
            character=character,
            target=target,
            modifier=modifier,
            comment=comment,
            visibility=visibility,
        )


setup = Roll.setup
