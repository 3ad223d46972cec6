"""`/map` and `/move`."""

from typing import Literal

import discord
from discord import app_commands

from bot.play.combat import maps, moving, tracker, turn_buttons
from bot.rules.ground import Terrain
from bot.rules.hexes import Facing
from cogs.ui import autocomplete
from cogs.ui.base import Cog, Interaction, group
from cogs.ui.options import options
from cogs.ui.uploads import take_in_picture


async def _facings(*_: object) -> list[str]:
    return list(Facing)


_FACING = ("n, ne, se, s, sw or nw", autocomplete.completer(_facings))


class Maps(Cog):
    controls = {tracker.SHOW_MAP: moving.show, turn_buttons.MAP: moving.show_for}
    map_ = group("map", "A hex map that the rules read")

    @map_.command()
    @options(size="Columns and rows: 16x12", image="A background of your own")
    async def start(
        self, interaction: Interaction, size: str | None = None, image: discord.Attachment | None = None
    ) -> None:
        """GM: lay a map under this fight, and set both sides out"""
        if image is None:
            await self.act(interaction, maps.start, size)
            return
        await take_in_picture(
            interaction,
            image,
            "background",
            lambda scene, picture: maps.start(scene, size, picture),
            allow=maps.for_runner,
        )

    @map_.command()
    async def show(self, interaction: Interaction) -> None:
        """See the map privately. A GM sees hidden NPCs too"""
        await self.act(interaction, moving.show)

    @map_.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: put the map away, and go on without it"""
        await self.act(interaction, maps.end)

    @map_.command()
    @app_commands.rename(where="hex")
    @options(
        character=("A combatant, or Orc for Orc 1, Orc 2 and the rest", autocomplete.any_character),
        where="Such as F7",
        facing=_FACING,
    )
    async def place(
        self, interaction: Interaction, character: str, where: str, facing: str | None = None
    ) -> None:
        """GM: put a combatant anywhere"""
        await self.act(interaction, maps.place, character, where, facing)

    @map_.command()
    @options(hexes="Such as C4, D4-D9. A range fills the block between its corners", kind="What they become")
    async def terrain(
        self, interaction: Interaction, hexes: str, kind: Literal["wall", "cover", "rough", "clear"]
    ) -> None:
        """GM: paint walls, cover or rough ground"""
        await self.act(interaction, maps.paint, hexes, Terrain(kind))

    @app_commands.command()
    @options(
        to=("A hex such as F7, or a combatant to close with", autocomplete.any_character), facing=_FACING
    )
    async def move(
        self,
        interaction: Interaction,
        to: str | None = None,
        facing: str | None = None,
        character: str | None = None,
    ) -> None:
        """Move on the map, by the shortest way"""
        await self.act(interaction, moving.move, to, facing, character)


setup = Maps.setup
