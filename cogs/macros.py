"""`/macro`."""

from bot.play.rolling import macros
from cogs.ui import rolls
from cogs.ui.base import Cog, Interaction, group
from cogs.ui.options import options as described
from cogs.ui.rolls import Difficulty, Modifier, Needed


class Macros(Cog):
    macro = group("macro", "A character's saved rolls, attacks and spells")

    @macro.command()
    @described(
        name="Saving under the same name replaces it",
        roll=("Dice, a pool or a check; attack and a weapon; or cast and a spell", rolls.savable),
        **rolls.MOVE_OPTIONS,
    )
    async def save(
        self,
        interaction: Interaction,
        name: str,
        roll: str,
        modifier: Modifier | None = None,
        needed: Needed | None = None,
        difficulty: Difficulty | None = None,
        options: str | None = None,
        character: str | None = None,
    ) -> None:
        """Save a roll, an attack or a spell, to use by name in /roll"""
        await self.act(
            interaction,
            macros.save,
            name,
            roll,
            character=character,
            options=options,
            modifier=modifier or None,
            needed=needed,
            difficulty=difficulty,
        )

    @macro.command()
    @described()
    async def list(self, interaction: Interaction, character: str | None = None) -> None:
        """See a character's macros"""
        await self.act(interaction, macros.show, character)

    @macro.command()
    @described(name=("Which macro", rolls.macros))
    async def delete(self, interaction: Interaction, name: str, character: str | None = None) -> None:
        """Delete a macro"""
        await self.act(interaction, macros.delete, name, character)


setup = Macros.setup
