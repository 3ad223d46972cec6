"""`/wod`."""

from discord.app_commands import Range

from bot.play.replies import Audience
from bot.rules.wod.actions import MOST_ACTIONS, Act, Split
from bot.rules.wod.attack import Attack
from bot.rules.wod.facts import Orders
from bot.rules.wod.gear import weapon_names
from bot.rules.wod.magic import MOST_QUINTESSENCE_SPENT, Cast
from bot.rules.wod.orders import GiveOrders
from bot.rules.wod.powers import Lasts, Purpose, Vulgarity
from bot.rules.wod.roll import Roll
from bot.rules.wod.using import Use
from cogs.ui import autocomplete
from cogs.ui.autocomplete import from_sheet
from cogs.ui.base import Interaction, group
from cogs.ui.games import Dice, GameCog, Needed
from cogs.ui.options import options

_NEEDED = "How many successes it takes"
_WILLPOWER = "Spend a point of Willpower for one sure success"
_MODIFIER = "Dice to add or take away"


class WorldOfDarkness(GameCog):
    game = "wod"
    wod = group("wod", "World of Darkness", anywhere=True)

    @wod.command()
    @options(
        pool=("7, dex+melee-1, melee.knives or 7@6", autocomplete.pool_traits),
        needed=_NEEDED,
        difficulty="Instead of the usual one",
        willpower=_WILLPOWER,
        reflexive="In a fight, it uses no action",
        modifier=_MODIFIER,
    )
    async def roll(
        self,
        interaction: Interaction,
        pool: str,
        needed: Needed = 1,
        difficulty: Range[int, 2, 10] | None = None,
        willpower: bool | None = None,
        specialty: str | None = None,
        reflexive: bool = False,
        character: str | None = None,
        modifier: Dice = 0,
        comment: str | None = None,
        visibility: Audience = "everyone",
    ) -> None:
        """Roll a pool, by number or from your sheet"""
        move = Roll(
            pool=pool,
            needed=needed,
            difficulty=difficulty,
            willpower=willpower,
            specialty=specialty,
            reflexive=reflexive,
            modifier=modifier,
        )
        await self.play(interaction, move, character, comment, visibility)

    @wod.command()
    @options(
        weapon=("Left out: the one in hand", from_sheet(lambda _, figure: weapon_names(figure))),
        needed="How many successes it takes to hit",
        manoeuvre=(
            "One or more: burst, head, point blank",
            from_sheet(lambda _, figure: figure.book.manoeuvres.names, separators=","),
        ),
        willpower=_WILLPOWER,
        modifier=_MODIFIER,
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None = None,
        needed: Needed | None = None,
        willpower: bool = False,
        specialty: str | None = None,
        character: str | None = None,
        modifier: Dice = 0,
        comment: str | None = None,
        visibility: Audience = "everyone",
        manoeuvre: str | None = None,
    ) -> None:
        """Attack: the roll, the dodge, soak and damage"""
        move = Attack(
            weapon=weapon,
            needed=needed,
            willpower=willpower,
            specialty=specialty,
            modifier=modifier,
            manoeuvre=manoeuvre,
        )
        await self.play(interaction, move, character, comment, visibility, target=target)

    @wod.command()
    @options(actions="How many, dodges included")
    async def split(
        self, interaction: Interaction, actions: Range[int, 2, MOST_ACTIONS], character: str | None = None
    ) -> None:
        """Take several actions this round, each with fewer dice"""
        await self.play(interaction, Split(actions=actions), character)

    @wod.command(name="act")
    @options(
        what=(
            "What you do: aim, reload, take cover, run for the door",
            from_sheet(lambda _, figure: figure.book.actions.names),
        )
    )
    async def act_(
        self, interaction: Interaction, what: str, character: str | None = None, target: str | None = None
    ) -> None:
        """Use an action: aim, reload, take cover, or anything that needs no roll"""
        await self.play(interaction, Act(what=what), character, target=target)

    @wod.command()
    @options(
        power=(
            "crinos, rage, heal, celerity, blood strength",
            from_sheet(lambda _, figure: Use.texts(figure)),
        )
    )
    async def use(
        self, interaction: Interaction, power: str, character: str | None = None, target: str | None = None
    ) -> None:
        """Change form, or spend blood, Rage or Glamour on a power"""
        await self.play(interaction, Use(power=power), character, target=target)

    @wod.command()
    @options(answer="Be asked each time, dodge whenever you can, or take every hit")
    async def orders(self, interaction: Interaction, answer: Orders, character: str | None = None) -> None:
        """Give a standing answer to hits, so that nobody waits for you"""
        await self.play(interaction, GiveOrders(answer=answer), character)

    @wod.command()
    @options(
        spheres=(
            "A rote, or each sphere and the level used: forces 3, prime 2",
            from_sheet(lambda _, figure: Cast.texts(figure), separators=","),
        ),
        quintessence="Points to spend. Each lowers the difficulty by 1",
        vulgarity="Witnessed is vulgar magic that Sleepers see",
        needed=_NEEDED,
        willpower=_WILLPOWER,
        modifier="Added to the difficulty",
        effect="What it does. Left out, it is narrated",
        lasts="Each step past a turn costs a success",
        aggravated="With Prime 2 and one more Quintessence",
        ritual="Successes to gather, roll by roll, before it takes effect",
    )
    async def cast(
        self,
        interaction: Interaction,
        spheres: str,
        quintessence: Range[int, 0, MOST_QUINTESSENCE_SPENT] = 0,
        vulgarity: Vulgarity = "coincidental",
        needed: Needed = 1,
        willpower: bool = False,
        character: str | None = None,
        modifier: Dice = 0,
        comment: str | None = None,
        visibility: Audience = "everyone",
        target: str | None = None,
        effect: Purpose | None = None,
        lasts: Lasts | None = None,
        aggravated: bool = False,
        ritual: Needed | None = None,
    ) -> None:
        """Work magic: roll Arete, pay its costs, and harm, heal, ward or counter"""
        move = Cast(
            spheres=spheres,
            quintessence=quintessence,
            vulgarity=vulgarity,
            needed=needed,
            willpower=willpower,
            modifier=modifier,
            effect=effect,
            lasts=lasts,
            aggravated=aggravated,
            ritual=ritual or 0,
        )
        await self.play(interaction, move, character, comment, visibility, target=target)


setup = WorldOfDarkness.setup
