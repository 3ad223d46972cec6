"""`/gear`."""

from typing import ClassVar

from discord.app_commands import Range

from bot import limits
from bot.play.characters import gear
from bot.play.combat.fallen import LOOT
from bot.play.things import buying, carrying, handing, loot, piles
from bot.rules.common.using import usable
from bot.rules.sheet import Hand
from cogs.ui import autocomplete
from cogs.ui.base import Cog, Interaction, group
from cogs.ui.options import options

_CARRIED = ("Something you carry", autocomplete.carried_gear)
_ANYTHING_HELD = (
    "Something you carry",
    autocomplete.from_sheet(
        lambda _, figure: [*(item.label for item in figure.sheet.gear), *figure.sheet.things]
    ),
)
_HAND = "Which hand holds it"

Several = Range[int, 1, limits.NUMBER]
Change = Range[int, -limits.NUMBER, limits.NUMBER]
Money = Range[int, 0, limits.NUMBER]


class Gear(Cog):
    controls: ClassVar = {
        LOOT: loot.pressed,
        loot.LOOK: loot.look,
        loot.ALLOW: loot.allow,
        loot.ALLOW_THE_REST: loot.allow,
        piles.TAKE: piles.take,
        piles.TAKE_ALL: piles.take_all,
        piles.POOL: piles.pool,
        buying.ALLOW: buying.allow,
        buying.DECLINE: buying.decline,
    }
    gear_ = group("gear", "Weapons, armour and all else that is carried")

    @gear_.command()
    @options(
        item=(
            "From the tables, or any name with stats",
            autocomplete.from_sheet(lambda game, figure: game.sheets.gear_names(figure)),
        ),
        stats="Figures of your own: see your game's /help",
        name="A personal name",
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
        await self.act(interaction, carrying.add, item, stats, name, hand, character)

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
    @options(item=_ANYTHING_HELD)
    async def remove(self, interaction: Interaction, item: str, character: str | None = None) -> None:
        """Take something off the sheet"""
        await self.act(interaction, gear.remove, item, character)

    @gear_.command()
    @options(
        item=(
            "Any name",
            autocomplete.from_sheet(lambda game, figure: [*figure.sheet.things, *game.book.things.names]),
        ),
        count="How many more. With a minus, how many fewer",
    )
    async def carry(
        self, interaction: Interaction, item: str, count: Change = 1, character: str | None = None
    ) -> None:
        """Carry an ordinary thing, or use some up"""
        await self.act(interaction, carrying.carry, item, count, character)

    @gear_.command()
    @options(
        item=("Something you carry", autocomplete.from_sheet(lambda _, figure: usable(figure))),
        target=("On whom. Left out: its user", autocomplete.several_characters),
    )
    async def use(
        self, interaction: Interaction, item: str, target: str | None = None, character: str | None = None
    ) -> None:
        """Use a potion or the like, as an action"""
        await self.act(interaction, carrying.use, item, target, character)

    @gear_.command()
    @options(item=_ANYTHING_HELD, count="How many")
    async def give(
        self,
        interaction: Interaction,
        item: str,
        target: str,
        count: Several = 1,
        character: str | None = None,
    ) -> None:
        """Hand something to another character"""
        await self.act(interaction, handing.give, item, target, count, character)

    @gear_.command()
    @options(
        item=("From the tables, or any name with a price", autocomplete.from_sheet(buying.wares)),
        count="How many",
        price="For each, as agreed with the GM",
    )
    async def buy(
        self,
        interaction: Interaction,
        item: str,
        count: Several = 1,
        price: Money | None = None,
        character: str | None = None,
    ) -> None:
        """Buy something at the table's price"""
        await self.act(interaction, buying.buy, item, count, price, character)

    @gear_.command()
    @options(item=_CARRIED, price="As agreed with the GM")
    async def improve(
        self, interaction: Interaction, item: str, price: Money | None = None, character: str | None = None
    ) -> None:
        """Pay to have armour improved"""
        await self.act(interaction, buying.improve, item, price, character)

    @gear_.command(name="loot")
    @options(coins="GM: add this much money to the loot")
    async def loot_(self, interaction: Interaction, coins: Several | None = None) -> None:
        """Take what fallen foes carried, with the GM's leave"""
        await self.act(interaction, loot.loot, coins)


setup = Gear.setup
