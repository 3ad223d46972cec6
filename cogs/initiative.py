"""`/init`: one fight a channel or thread."""

from discord.app_commands import Range

from bot import limits
from bot.play import fights, turns
from cogs.ui import autocomplete
from cogs.ui.base import Cog, Interaction, group
from cogs.ui.options import options

Score = Range[int, -99, 999]


class Initiative(Cog):
    controls = {"next": turns.next_turn}
    init = group("init", "Run a fight in this channel")

    @init.command()
    @options()
    async def start(self, interaction: Interaction, game: str | None = None) -> None:
        """Start a fight here"""
        await self.act(interaction, fights.start, game)

    @init.command()
    @options(initiative="GM: a fixed value instead of a roll", hidden="GM: keep this NPC from the players")
    async def join(
        self,
        interaction: Interaction,
        character: str | None = None,
        initiative: Score | None = None,
        hidden: bool = False,
    ) -> None:
        """Join the fight and roll initiative"""
        await self.act(interaction, fights.join, character, initiative, hidden)

    @init.command()
    @options(
        name="What to call them. Copies are numbered",
        count="How many",
        sheet=("A sheet to copy", autocomplete.own_characters),
        traits=("str 3, dex 2. The rest are an average person's", autocomplete.trait_list),
        gear=(
            "From the tables, with commas between",
            autocomplete.from_sheet(lambda game, figure: game.sheets.gear_names(figure), separators=","),
        ),
        initiative="A fixed value instead of a roll",
        hidden="Keep them from the players until you reveal them",
        share_turn="The copies roll once and act together",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        count: Range[int, 1, limits.COMBATANTS] = 1,
        sheet: str | None = None,
        traits: str | None = None,
        gear: str | None = None,
        initiative: Score | None = None,
        hidden: bool = False,
        share_turn: bool = False,
    ) -> None:
        """GM: add NPCs that last for this fight"""
        await self.act(
            interaction,
            fights.add,
            name,
            count=count,
            sheet=sheet,
            traits=traits,
            items=gear,
            initiative=initiative,
            hidden=hidden,
            share_turn=share_turn,
        )

    @init.command()
    async def next(self, interaction: Interaction) -> None:
        """End this turn, or open the first round"""
        await self.act(interaction, turns.next_turn)

    @init.command()
    @options(initiative="A value that stays from round to round", hidden="Hide this NPC, or reveal it")
    async def set(
        self,
        interaction: Interaction,
        character: str | None = None,
        initiative: Score | None = None,
        hidden: bool | None = None,
    ) -> None:
        """GM: fix a combatant's initiative, or hide or reveal it"""
        await self.act(interaction, fights.set_combatant, character, initiative, hidden)

    @init.command()
    @options()
    async def remove(self, interaction: Interaction, character: str | None = None) -> None:
        """Leave the fight, or take someone out of it"""
        await self.act(interaction, fights.remove, character)

    @init.command()
    async def show(self, interaction: Interaction) -> None:
        """See the order privately: for a GM, with all the numbers"""
        await self.act(interaction, fights.show)

    @init.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: end the fight"""
        await self.act(interaction, fights.end)


setup = Initiative.setup
