"""`/dnd`."""

from discord.app_commands import Range

from bot.play.replies import Audience
from bot.rules.dnd.attack import Attack
from bot.rules.dnd.attempt import Spending
from bot.rules.dnd.gear import weapon_names
from bot.rules.dnd.magic import Cast
from bot.rules.dnd.manoeuvres import known
from bot.rules.dnd.roll import Roll, invocable
from bot.rules.dnd.spells import Purpose
from bot.rules.dnd.use import Use, uses_of
from cogs.ui import autocomplete
from cogs.ui.autocomplete import from_sheet
from cogs.ui.base import Interaction, group
from cogs.ui.games import Dice, GameCog, Needed
from cogs.ui.options import options

_POOL = from_sheet(lambda _, figure: [*figure.vocabulary.names, "Willpower"], separators="+-")
_MANOEUVRES = from_sheet(
    lambda _, figure: [each.name for each in known(figure) if each.action == "attack"], separators=","
)
_WILLPOWER = "Spend a point: for 3 dice, or a druid's automatic success"
_MODIFIER = "Dice to add or take away"


class Dnd(GameCog):
    game = "dnd"
    dnd = group("dnd", "The D&D crossover on World of Darkness dice", anywhere=True)

    @dnd.command()
    @options(
        pool=("7, dex+stealth-1, weaponry.swords, 6 9again, 6 rote", _POOL),
        needed="How many successes it takes",
        willpower=_WILLPOWER,
        again="Dice showing this or more are rolled again",
        rote="Roll each failed die a second time",
        advantage=(
            "One that applies to this roll, such as Danger Sense",
            from_sheet(lambda _, figure: invocable(figure)),
        ),
        modifier=_MODIFIER,
    )
    async def roll(
        self,
        interaction: Interaction,
        pool: str,
        needed: Needed = 1,
        willpower: Spending | None = None,
        specialty: str | None = None,
        again: Range[int, 8, 10] | None = None,
        rote: bool | None = None,
        character: str | None = None,
        modifier: Dice = 0,
        comment: str | None = None,
        visibility: Audience = "everyone",
        advantage: str | None = None,
    ) -> None:
        """Roll a pool: 8, 9 and 10 succeed"""
        move = Roll(
            pool=pool,
            needed=needed,
            willpower=willpower,
            specialty=specialty,
            again=again,
            rote=rote,
            advantage=advantage,
            modifier=modifier,
        )
        await self.play(interaction, move, character, comment, visibility)

    @dnd.command()
    @options(
        weapon=("Left out: the one in hand", from_sheet(lambda _, figure: weapon_names(figure))),
        willpower=_WILLPOWER,
        all_out="2 more dice, and no Defense for the rest of the round",
        surprise="The target is surprised or helpless, and has no Defense",
        thrown="Throw the weapon, with Dexterity + Athletics",
        manoeuvre=("Such as charge, grapple, head or long range. Several take commas", _MANOEUVRES),
        modifier=_MODIFIER,
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None = None,
        manoeuvre: str | None = None,
        willpower: Spending | None = None,
        specialty: str | None = None,
        all_out: bool = False,
        surprise: bool = False,
        thrown: bool = False,
        character: str | None = None,
        modifier: Dice = 0,
        comment: str | None = None,
        visibility: Audience = "everyone",
    ) -> None:
        """Attack, from the roll to the marked sheet"""
        move = Attack(
            weapon=weapon,
            willpower=willpower,
            specialty=specialty,
            all_out=all_out,
            surprise=surprise,
            thrown=thrown,
            manoeuvre=manoeuvre,
            modifier=modifier,
        )
        await self.play(interaction, move, character, comment, visibility, target=target)

    @dnd.command()
    @options(
        spell=(
            "One from the list, any that the GM allows, or a creature's power",
            from_sheet(lambda _, figure: Cast.texts(figure)),
        ),
        pool=("Left out: the Willpower rating", _POOL),
        target=("Who it is cast on. Several take commas", autocomplete.any_character),
        effect="What a spell does that isn't listed. Left out: damage, if it has a target",
        willpower=_WILLPOWER,
        modifier=_MODIFIER,
    )
    async def cast(
        self,
        interaction: Interaction,
        spell: str,
        pool: str | None = None,
        target: str | None = None,
        effect: Purpose | None = None,
        willpower: Spending | None = None,
        character: str | None = None,
        modifier: Dice = 0,
        comment: str | None = None,
        visibility: Audience = "everyone",
    ) -> None:
        """Cast a spell"""
        move = Cast(spell=spell, pool=pool, willpower=willpower, modifier=modifier, effect=effect)
        await self.play(interaction, move, character, comment, visibility, target=target)

    @dnd.command()
    @options(
        feature=(
            "Such as dodge, defend, aim, delay, stand up, rage, heal or detect evil",
            from_sheet(lambda _, figure: uses_of(figure)),
        ),
        target=("The ally to heal, inspire or lend Willpower to", autocomplete.any_character),
    )
    async def use(
        self, interaction: Interaction, feature: str, target: str | None = None, character: str | None = None
    ) -> None:
        """Dodge, aim, take cover, or use a class feature"""
        await self.play(interaction, Use(feature=feature), character, target=target)


setup = Dnd.setup
