"""`/bestiary` and `/encounter`."""

from discord import app_commands
from discord.app_commands import Range

from bot import limits
from bot.play import bestiary, encounters
from bot.play.scene import Scene
from cogs.ui import autocomplete
from cogs.ui.base import Cog, Interaction, group
from cogs.ui.options import CREATURE, options

Count = Range[int, 1, limits.COMBATANTS]


async def _own(scene: Scene, *_: object) -> list[str]:
    return [each.name for each in await encounters.own(scene)]


async def _foes(scene: Scene, _: str, given: app_commands.Namespace, __: str | None) -> list[str]:
    return await encounters.labels(scene, given.encounter or "")


own_encounters = autocomplete.completer(_own)
_ENCOUNTER = ("One of your encounters", own_encounters)


class Encounters(Cog):
    controls = {bestiary.ADD: bestiary.add_pressed, encounters.START: encounters.start_pressed}
    encounter = group("encounter", "GM: prepare groups of foes between games")

    @app_commands.command(name="bestiary")
    @options(creature=("Left out: list them all", autocomplete.creatures))
    async def look_up(
        self, interaction: Interaction, creature: str | None = None, game: str | None = None
    ) -> None:
        """GM: look at a creature privately, and add it to the fight"""
        await self.act(interaction, bestiary.show, creature, game)

    @encounter.command()
    @options(
        encounter=("Its name. A new name begins a new one", own_encounters),
        creature=CREATURE,
        sheet=("A sheet to copy", autocomplete.own_characters),
        name="What to call them. With no creature or sheet, they are average people",
        count="How many",
        hidden="They come on hidden",
    )
    async def add(
        self,
        interaction: Interaction,
        encounter: str,
        creature: str | None = None,
        sheet: str | None = None,
        name: str | None = None,
        count: Count = 1,
        hidden: bool = False,
        game: str | None = None,
    ) -> None:
        """Put foes in an encounter, which only you can see"""
        await self.act(
            interaction,
            encounters.add,
            encounter,
            creature=creature,
            sheet=sheet,
            name=name,
            count=count,
            hidden=hidden,
            game=game,
        )

    @encounter.command()
    @options(encounter=_ENCOUNTER, name=("Which foes", autocomplete.completer(_foes)), count="Left out: all")
    async def remove(
        self, interaction: Interaction, encounter: str, name: str, count: Count | None = None
    ) -> None:
        """Take foes out of an encounter"""
        await self.act(interaction, encounters.remove, encounter, name, count)

    @encounter.command()
    @options(encounter=_ENCOUNTER)
    async def show(self, interaction: Interaction, encounter: str) -> None:
        """See who is in an encounter"""
        await self.act(interaction, encounters.show, encounter)

    @encounter.command(name="map")
    @options(encounter=_ENCOUNTER, remove="Drop its map instead")
    async def map_(self, interaction: Interaction, encounter: str, remove: bool = False) -> None:
        """Keep this fight's map with an encounter, and where its foes stand"""
        await self.act(interaction, encounters.keep_map, encounter, remove=remove)

    @encounter.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """List your encounters"""
        await self.act(interaction, encounters.list_encounters)

    @encounter.command()
    @options(encounter=_ENCOUNTER)
    async def delete(self, interaction: Interaction, encounter: str) -> None:
        """Delete an encounter. /undo brings it back"""
        await self.act(interaction, encounters.delete, encounter)

    @encounter.command()
    @options(encounter=_ENCOUNTER)
    async def start(self, interaction: Interaction, encounter: str) -> None:
        """Open a fight with an encounter, or send it into this one"""
        await self.act(interaction, encounters.start, encounter)


setup = Encounters.setup
