"""`/xp`."""

from typing import Literal

from discord.app_commands import Range

from bot import limits
from bot.play.characters import experience
from bot.rules.advancement import Award
from cogs.ui import autocomplete
from cogs.ui.base import Cog, Interaction, group
from cogs.ui.options import options

_FOR_SALE = autocomplete.from_sheet(lambda game, figure: game.advancement.for_sale(figure))


class Experience(Cog):
    xp = group("xp", "Experience")

    @xp.command()
    @options(
        amount="How much. A negative number corrects a mistake",
        party="Everyone in this channel's party",
        reason="For the log",
        outcome="DragonQuest: the standard award for an adventure",
        days="DragonQuest: the standard award for days of downtime",
        character=("Who earned it", autocomplete.any_character),
    )
    async def award(
        self,
        interaction: Interaction,
        amount: Range[int, -limits.NUMBER, limits.NUMBER] | None = None,
        party: bool = False,
        reason: str | None = None,
        outcome: Literal["success", "failure"] | None = None,
        days: Range[int, 1, 10_000] | None = None,
        character: str | None = None,
    ) -> None:
        """GM: award experience"""
        given = Award(amount, outcome, days)
        await self.act(interaction, experience.award, given, party=party, reason=reason, character=character)

    @xp.command()
    @options(trait=("What to raise by one, or to a rating: wits, or wits 4", _FOR_SALE), cost="GM: the price")
    async def spend(
        self,
        interaction: Interaction,
        trait: str,
        cost: Range[int, 0, limits.NUMBER] | None = None,
        character: str | None = None,
    ) -> None:
        """Buy something with experience"""
        await self.act(interaction, experience.spend, trait, cost, character)

    @xp.command()
    @options(character=("Whose sheet", autocomplete.any_character), page="1 is the newest")
    async def log(
        self, interaction: Interaction, character: str | None = None, page: Range[int, 1] = 1
    ) -> None:
        """See what was earned and spent"""
        await self.act(interaction, experience.log, character, page)


setup = Experience.setup
