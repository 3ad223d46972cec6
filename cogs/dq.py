"""`/dq`."""

from discord import app_commands
from discord.app_commands import Range

from bot.play.replies import Audience
from bot.rules.dq.act import Act
from bot.rules.dq.attack import Attack
from bot.rules.dq.creation import RollPoints
from bot.rules.dq.cures import Treat
from bot.rules.dq.defence import Facing
from bot.rules.dq.gear import weapon_names
from bot.rules.dq.items import DestroyItem, GiveItem, ListItems, LoseItem, UseItem, item_names
from bot.rules.dq.magic import Cast
from bot.rules.dq.percentile import LARGEST_MODIFIER
from bot.rules.dq.rituals import LONGEST_MEDITATION, LONGEST_RITUAL, Invest, Meditate, Store
from bot.rules.dq.roll import Roll
from bot.rules.dq.stance import TakeStance
from bot.rules.dq.state import Stance
from cogs.ui.autocomplete import from_sheet
from cogs.ui.base import Interaction, group
from cogs.ui.games import GameCog
from cogs.ui.options import options

Modifier = Range[int, -LARGEST_MODIFIER, LARGEST_MODIFIER]
Fatigue = Range[int, 0, 1000]
Hours = Range[int, 1, LONGEST_RITUAL]

_CHANCES = from_sheet(lambda _, figure: Roll.texts(figure), separators="+-")
_MANOEUVRES = from_sheet(
    lambda _, figure: [each.name for each in figure.book.manoeuvres if each.kind != "parry"], separators=","
)
_SPELL = ("Its name or code", from_sheet(lambda _, figure: Cast.texts(figure)))
_ITEM = ("Which item", from_sheet(lambda _, figure: item_names(figure)))
_MODIFIER = "Percent added to the chance"
_DAMAGE = "Dice in place of the spell's own damage, such as d10+3"
_RESIST = "Whether the targets roll to resist. Left out: as the spell says"
_VARIANT = "Cast its other form, such as a curse for a blessing"
_HOURS = "Each adds 3 to the chance. Left out: 10"


class DragonQuest(GameCog):
    game = "dq"
    dq = group("dq", "DragonQuest", anywhere=True)
    item = app_commands.Group(name="item", description="Invested items and fatigue storage", parent=dq)

    @dq.command()
    @options(
        chance=("45, 3xWP, a check such as stealth or unstun, or a task such as pick a lock", _CHANCES),
        against="The number that a task reads, such as the lock's rank",
        modifier=_MODIFIER,
    )
    async def roll(
        self,
        interaction: Interaction,
        chance: str,
        character: str | None = None,
        modifier: Modifier = 0,
        comment: str | None = None,
        visibility: Audience = "everyone",
        against: Range[int, 0, 10_000] = 0,
    ) -> None:
        """Roll D100 against a chance"""
        move = Roll(chance=chance, modifier=modifier, against=against)
        await self.play(interaction, move, character, comment, visibility)

    @dq.command()
    @options(
        weapon=("Left out: the one in hand", from_sheet(lambda _, figure: weapon_names(figure))),
        facing="The side of the target that you strike. Left out: as on the map, or else the front",
        surprise="The target is surprised, which helps an assassin",
        precision="Precision Strike: base chance given up, in tens",
        thrown="Throw a melee weapon",
        manoeuvre=(
            "Such as trip, disarm or close. Add circumstances with commas: charge, starlight",
            _MANOEUVRES,
        ),
        hexes="The distance of a shot or a throw. Left out: as on the map",
        modifier=_MODIFIER,
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None = None,
        facing: Facing | None = None,
        surprise: bool = False,
        precision: Range[int, 0, 500] = 0,
        thrown: bool = False,
        manoeuvre: str | None = None,
        hexes: Range[int, 0, 1000] = 0,
        character: str | None = None,
        modifier: Modifier = 0,
        comment: str | None = None,
        visibility: Audience = "everyone",
    ) -> None:
        """Strike, roll damage and mark the target's sheet"""
        move = Attack(
            weapon=weapon,
            facing=facing,
            surprise=surprise,
            precision=precision,
            thrown=thrown,
            modifier=modifier,
            manoeuvre=manoeuvre,
            hexes=hexes,
        )
        await self.play(interaction, move, character, comment, visibility, target=target)

    @dq.command(name="act")
    @options(manoeuvre=("Such as close, break away or load", from_sheet(lambda _, figure: Act.texts(figure))))
    async def take_action(
        self,
        interaction: Interaction,
        manoeuvre: str,
        target: str | None = None,
        character: str | None = None,
    ) -> None:
        """Close, break away, load, get free, or do something else in place of a strike"""
        await self.play(interaction, Act(manoeuvre=manoeuvre), character, target=target)

    @dq.command()
    @options(
        cure=("Such as heal wounds or stop bleeding", from_sheet(lambda _, figure: Treat.texts(figure))),
        amount="The FT to transfer, or the rank of a poison's maker",
        modifier=_MODIFIER,
    )
    async def cure(
        self,
        interaction: Interaction,
        cure: str,
        target: str | None = None,
        amount: Fatigue = 0,
        character: str | None = None,
        modifier: Modifier = 0,
    ) -> None:
        """As a Healer, treat a patient or yourself"""
        await self.play(
            interaction, Treat(cure=cure, amount=amount, modifier=modifier), character, target=target
        )

    @dq.command()
    @options(
        spell=_SPELL,
        extra_fatigue="More of your own FT, at +5 each",
        from_storage="FT from your storage devices, at +5 each",
        damage=_DAMAGE,
        resist=_RESIST,
        variant=_VARIANT,
        transfer="Empathy: how much of your FT to give. Left out: 1",
        modifier=_MODIFIER,
    )
    async def cast(
        self,
        interaction: Interaction,
        spell: str,
        extra_fatigue: Fatigue = 0,
        from_storage: Fatigue = 0,
        target: str | None = None,
        damage: str | None = None,
        resist: bool | None = None,
        variant: bool = False,
        transfer: Fatigue = 1,
        character: str | None = None,
        modifier: Modifier = 0,
        comment: str | None = None,
        visibility: Audience = "everyone",
    ) -> None:
        """Cast a spell, or use a talent or a ritual"""
        move = Cast(
            spell=spell,
            extra_fatigue=extra_fatigue,
            from_storage=from_storage,
            damage=damage,
            resist=resist,
            variant=variant,
            transfer=transfer,
            modifier=modifier,
        )
        await self.play(interaction, move, character, comment, visibility, target=target)

    @dq.command()
    @options(stance="Evading lasts until your next action", stunned="Set a stun, or as a GM lift one")
    async def stance(
        self,
        interaction: Interaction,
        stance: Stance | None = None,
        stunned: bool | None = None,
        character: str | None = None,
    ) -> None:
        """Evade, kneel, go prone or stand up"""
        move = TakeStance(stance=stance, stunned=stunned)
        await self.play(interaction, move, character)

    @dq.command()
    @options(hours="+1 PC for each, up to +3. 0 ends the effect")
    async def meditate(
        self, interaction: Interaction, hours: Range[int, 0, LONGEST_MEDITATION], character: str | None = None
    ) -> None:
        """Meditate, to sharpen perception"""
        await self.play(interaction, Meditate(hours=hours), character)

    @dq.command()
    @options()
    async def points(self, interaction: Interaction, character: str | None = None) -> None:
        """Roll 2D10 for a new character's stat points"""
        await self.play(interaction, RollPoints(), character)

    @item.command()
    @options(
        item="What it is: gold ring",
        spell=_SPELL,
        material=(
            "A precious metal or a gem, if its name doesn't say",
            from_sheet(lambda _, figure: figure.book.materials.precious),
        ),
        hours=_HOURS,
        modifier=_MODIFIER,
    )
    async def invest(
        self,
        interaction: Interaction,
        item: str,
        spell: str,
        material: str | None = None,
        hours: Hours = LONGEST_RITUAL,
        character: str | None = None,
        modifier: Modifier = 0,
    ) -> None:
        """Lay a spell in a precious metal or a gem"""
        move = Invest(item=item, spell=spell, material=material, hours=hours, modifier=modifier)
        await self.play(interaction, move, character)

    @item.command()
    @options(
        item=(
            "A new wooden object, or one to refill",
            from_sheet(lambda _, figure: [device.name for device in figure.state.devices]),
        ),
        material=("What it is made of", from_sheet(lambda _, figure: figure.book.materials.wooden)),
        hours=_HOURS,
        modifier=_MODIFIER,
    )
    async def store(
        self,
        interaction: Interaction,
        item: str,
        material: str | None = None,
        hours: Hours = LONGEST_RITUAL,
        character: str | None = None,
        modifier: Modifier = 0,
    ) -> None:
        """Store fatigue in a wooden object"""
        move = Store(item=item, material=material, hours=hours, modifier=modifier)
        await self.play(interaction, move, character)

    @item.command()
    @options(item=_ITEM, damage=_DAMAGE, resist=_RESIST, variant=_VARIANT, modifier=_MODIFIER)
    async def use(
        self,
        interaction: Interaction,
        item: str,
        target: str | None = None,
        damage: str | None = None,
        resist: bool | None = None,
        variant: bool = False,
        character: str | None = None,
        modifier: Modifier = 0,
        comment: str | None = None,
        visibility: Audience = "everyone",
    ) -> None:
        """Spend a charge of an invested item"""
        move = UseItem(item=item, damage=damage, resist=resist, variant=variant, modifier=modifier)
        await self.play(interaction, move, character, comment, visibility, target=target)

    @item.command()
    @options(item=_ITEM)
    async def give(
        self, interaction: Interaction, item: str, target: str, character: str | None = None
    ) -> None:
        """Hand over an invested item. A GM can hand a lost one to its finder"""
        await self.play(interaction, GiveItem(item=item), character, target=target)

    @item.command()
    @options(item=_ITEM)
    async def lose(self, interaction: Interaction, item: str, character: str | None = None) -> None:
        """Lose an invested item. It still counts against its maker"""
        await self.play(interaction, LoseItem(item=item), character)

    @item.command()
    @options(item=_ITEM)
    async def destroy(self, interaction: Interaction, item: str, character: str | None = None) -> None:
        """Destroy an invested item, or a storage device, which hurts its maker"""
        await self.play(interaction, DestroyItem(item=item), character)

    @item.command(name="list")
    @options()
    async def list_items(self, interaction: Interaction, character: str | None = None) -> None:
        """See what you carry, have made and have stored"""
        await self.play(interaction, ListItems(), character, visibility="me")


setup = DragonQuest.setup
