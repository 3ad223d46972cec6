"""`/effect`."""

from discord import app_commands

from bot.play import effects
from bot.play.effects import EffectRequest
from cogs.ui import autocomplete
from cogs.ui.base import Cog, Interaction
from cogs.ui.effects import EFFECT_OPTIONS, Amount, Rounds
from cogs.ui.options import options


class Effects(Cog):
    @app_commands.command()
    @options(
        character=("Who, or several with commas between. Left out: you", autocomplete.several_characters),
        lasts=(
            "scene, 3 hours, 2 days",
            autocomplete.from_sheet(lambda *_: ["fight", "scene", "night", "10 minutes", "1 hour", "1 day"]),
        ),
        **EFFECT_OPTIONS,
    )
    async def effect(
        self,
        interaction: Interaction,
        name: str,
        character: str | None = None,
        rounds: Rounds | None = None,
        lasts: str | None = None,
        modifier: Amount | None = None,
        to: str | None = None,
        remove: bool = False,
    ) -> None:
        """Set or lift a condition, in a fight or outside one"""
        request = EffectRequest(name, rounds, lasts, modifier, to, remove)
        await self.act(interaction, effects.anywhere, request, character)


setup = Effects.setup
