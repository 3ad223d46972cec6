"""`/gear`."""

from bot.play.characters import gear
from bot.rules.sheet import Hand
from cogs.ui import autocomplete
from cogs.ui.base import Cog, Interaction, group
from cogs.ui.options import options

_CARRIED = ("Something on the sheet", autocomplete.carried_gear)
_HAND = "Which hand holds it"


class Gear(Cog):
    gear_ = group("gear", "Weapons, armour and shields")

    @gear_.command()
    @options(
        item=(
            "From the tables, or any name with stats",
            autocomplete.from_sheet(lambda game, figure: game.sheets.gear_names(figure)),
        ),
        stats="Figures for gear of your own: see /help for your game's",
        name="A personal name for it",
        hand=_HAND,
    )
    async def add(
        self,
        interaction: Interaction,
        item: str,
        stats: str | None = None,
        name: str | None = None,
        hand: Hand | None = None,
        character: str | None = None,
    ) -> None:
        """Add gear to a sheet, and wield or wear it"""
        await self.act(interaction, gear.add, item, stats, name, hand, character)

    @gear_.command()
    @options(item=_CARRIED, hand=_HAND)
    async def equip(
        self, interaction: Interaction, item: str, hand: Hand | None = None, character: str | None = None
    ) -> None:
        """Wield or wear something carried"""
        await self.act(interaction, gear.equip, item, hand, character)

    @gear_.command()
    @options(item=_CARRIED)
    async def unequip(self, interaction: Interaction, item: str, character: str | None = None) -> None:
        """Put something away"""
        await self.act(interaction, gear.unequip, item, character)

    @gear_.command()
    @options(item=_CARRIED)
    async def remove(self, interaction: Interaction, item: str, character: str | None = None) -> None:
        """Take something off the sheet"""
        await self.act(interaction, gear.remove, item, character)


setup = Gear.setup
