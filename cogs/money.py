"""`/money`."""

from discord import app_commands

from bot.play import suggestions
from bot.play.scene import Scene
from bot.play.things import money
from cogs.ui import autocomplete
from cogs.ui.base import Cog, Interaction
from cogs.ui.options import options


async def _payees(scene: Scene, typed: str, _: app_commands.Namespace, game: str | None) -> list[str]:
    return [money.PARTY, *await suggestions.characters(scene, typed, game, only_own=False)]


class Money(Cog):
    @app_commands.command()
    @options(
        amount="+20 or -20 changes it, and 20 sets it. Left out, it is shown",
        party="The party's shared purse, instead of a character's",
        to=("Pay the amount to someone, or to the party", autocomplete.completer(_payees)),
    )
    async def money(
        self,
        interaction: Interaction,
        amount: str | None = None,
        character: str | None = None,
        party: bool = False,
        to: str | None = None,
    ) -> None:
        """Show or change a purse, or pay someone"""
        await self.act(interaction, money.money, amount, character, party, to)


setup = Money.setup
