"""`/odds`."""

from discord import app_commands

from bot.play.rolling import odds
from cogs.ui import rolls
from cogs.ui.base import Cog, Interaction
from cogs.ui.options import options as described
from cogs.ui.rolls import Difficulty, Modifier, Needed


class Odds(Cog):
    anywhere = True

    @app_commands.command(name="odds")
    @described(
        roll=("Dice, a pool, a check, a weapon, a macro, or cast and a spell", rolls.anything),
        visibility="Who sees it. Odds that involve an NPC are always private",
        **rolls.MOVE_OPTIONS,
    )
    async def show(
        self,
        interaction: Interaction,
        roll: str,
        game: str | None = None,
        target: str | None = None,
        character: str | None = None,
        modifier: Modifier | None = None,
        needed: Needed | None = None,
        difficulty: Difficulty | None = None,
        options: str | None = None,
        visibility: odds.Audience = "me",
    ) -> None:
        """Work out the exact chances of a roll, an attack or a spell"""
        await self.act(
            interaction,
            odds.show,
            roll,
            game=game,
            target=target,
            character=character,
            options=options,
            visibility=visibility,
            modifier=modifier or None,
            needed=needed,
            difficulty=difficulty,
        )


setup = Odds.setup
