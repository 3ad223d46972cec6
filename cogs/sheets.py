"""`/sheet`."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot import limits
from bot.play import finding, suggestions
from bot.play.building import actions as building
from bot.play.building import describing
from bot.play.characters import companions, creation, entries, giving, portraits, sheets, showing
from bot.play.scene import Scene
from bot.play.transfer import confirming, pasting, sheet_file, sheet_import
from bot.rules.advancement import EntryRequest
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.text import fold
from cogs.ui import autocomplete
from cogs.ui.base import Cog, Interaction, group
from cogs.ui.options import CREATURE, options
from cogs.ui.uploads import take_in, take_in_picture


async def _addable(scene: Scene, _: str, given: app_commands.Namespace, game: str | None) -> list[str]:
    def names(rules: AnyGame, figure: AnyFigure) -> list[str]:
        wanted = [
            each
            for each in rules.advancement.categories
            if fold(each.name).startswith(fold(given.category or ""))
        ]
        return [name for category in wanted for name in category.suggestions(figure)]

    return await suggestions.from_sheet(scene, names, given.character, game)


async def _removable(scene: Scene, _: str, given: app_commands.Namespace, game: str | None) -> list[str]:
    def names(_: AnyGame, figure: AnyFigure) -> list[str]:
        return entries.names_on(figure, given.category or "")

    return await suggestions.from_sheet(scene, names, given.character, game)


_CATEGORY = ("What kind", autocomplete.from_sheet(lambda game, _: entries.category_names(game)))
_TRAITS = ("str 3, dex 4 sets; str +1 changes; a dot adds a specialty", autocomplete.trait_list)
_ANYONE = ("Whose sheet", autocomplete.any_character)


class Sheets(Cog):
    controls = {
        "build": building.control,
        "build-game": building.game_chosen,
        "sheet-replace": sheet_import.replace,
        pasting.SUBMIT: pasting.submit,
        pasting.REOPEN: pasting.reopen,
        describing.SUBMIT: describing.submit,
        describing.REOPEN: describing.reopen,
        "gift": giving.answer,
        "cancel": confirming.cancel,
    }
    sheet = group("sheet", "Character sheets")

    @sheet.command()
    @options(name="The character's name", traits=_TRAITS, npc="Keep its numbers from the players")
    async def new(
        self, interaction: Interaction, name: str, game: str, traits: str | None = None, npc: bool = False
    ) -> None:
        """Make a character"""
        await self.act(interaction, sheets.create, name, game, traits, npc=npc)

    @sheet.command()
    @options(name="The character's name")
    async def build(self, interaction: Interaction, name: str | None = None, game: str | None = None) -> None:
        """Make a character step by step, or resume your draft"""
        await self.act(interaction, building.start, game, name)

    @sheet.command()
    @options(traits=_TRAITS)
    async def set(self, interaction: Interaction, traits: str, character: str | None = None) -> None:
        """Set or change traits"""
        await self.act(interaction, sheets.change, traits, character)

    @sheet.command()
    @options(character=_ANYONE, public="Show it to the channel")
    async def show(
        self, interaction: Interaction, character: str | None = None, public: bool = False
    ) -> None:
        """See a sheet"""
        await self.act(interaction, showing.show, character, public=public)

    @sheet.command(name="list")
    @options(starting="Only names that begin so")
    async def list_(self, interaction: Interaction, starting: str | None = None) -> None:
        """List this server's sheets"""
        await self.act(interaction, sheets.list_sheets, starting)

    @sheet.command()
    @options(character=("One of your sheets", autocomplete.own_characters))
    async def use(self, interaction: Interaction, character: str) -> None:
        """Choose whom you play in this channel"""
        await self.act(interaction, sheets.use, character)

    @sheet.command()
    @options(name="The new name")
    async def rename(self, interaction: Interaction, name: str, character: str | None = None) -> None:
        """Rename a character"""
        await self.act(interaction, sheets.rename, name, character)

    @sheet.command()
    @options()
    async def describe(self, interaction: Interaction, character: str | None = None) -> None:
        """Write a description, and details such as Nature or alignment"""
        await self.act(interaction, describing.open_form, character)

    @sheet.command()
    @options(image="A PNG, JPEG, WebP or GIF. Left out, the portrait is removed")
    async def portrait(
        self, interaction: Interaction, image: discord.Attachment | None = None, character: str | None = None
    ) -> None:
        """Give a character a picture, for its sheet and the map"""
        keep = partial(portraits.change, character=character)
        if image is None:
            await self.act(interaction, keep, None)
        else:
            await take_in_picture(
                interaction, image, "portrait", keep, allow=lambda scene: finding.own(scene, character)
            )

    @sheet.command()
    @options(character=("Its whole name", autocomplete.own_characters))
    async def delete(self, interaction: Interaction, character: str) -> None:
        """Delete a sheet. /undo brings it back"""
        await self.act(interaction, sheets.delete, character)

    @sheet.command()
    @options(
        category=_CATEGORY,
        name=("Its name", autocomplete.completer(_addable)),
        cost="Its points, where the tables don't say",
        detail="The choice that it asks for, or a note",
    )
    async def add(
        self,
        interaction: Interaction,
        category: str,
        name: str,
        cost: Range[int, -100, 100] | None = None,
        detail: str = "",
        character: str | None = None,
    ) -> None:
        """Add a merit, advantage, upgrade, technique, spell or custom trait"""
        await self.act(interaction, entries.add, category, EntryRequest(name, cost, detail), character)

    @sheet.command()
    @options(category=_CATEGORY, name=("Its name", autocomplete.completer(_removable)))
    async def remove(
        self, interaction: Interaction, category: str, name: str, character: str | None = None
    ) -> None:
        """Take an entry, a trait or a specialty off a sheet"""
        await self.act(interaction, entries.remove, category, name, character)

    @sheet.command()
    @options(traits=("How much to add to each: str 1, wits 2", autocomplete.trait_list), character=_ANYONE)
    async def grant(self, interaction: Interaction, traits: str, character: str) -> None:
        """GM: give free dots, outside the creation budgets"""
        await self.act(interaction, creation.grant, traits, character)

    @sheet.command()
    @options(character=_ANYONE)
    async def check(self, interaction: Interaction, character: str | None = None) -> None:
        """Check a sheet against the creation rules"""
        await self.act(interaction, creation.check, character)

    @sheet.command()
    @options(character=_ANYONE, revoke="Withdraw the approval instead")
    async def approve(self, interaction: Interaction, character: str, revoke: bool = False) -> None:
        """GM: sign a sheet off, so that only XP or a GM changes it"""
        await self.act(interaction, creation.approve, character, revoke=revoke)

    @sheet.command()
    @options(player="Who gets it")
    async def give(
        self, interaction: Interaction, player: discord.User, character: str | None = None
    ) -> None:
        """Hand a character to another player"""
        can_play = isinstance(player, discord.Member) and not player.bot
        await self.act(interaction, giving.give, player.id, character, can_play=can_play)

    @sheet.command()
    @options(
        name=("One of your sheets, or with a creature a new one's name", autocomplete.own_characters),
        creature=CREATURE,
        character=("Its master. Left out: the one you play here", autocomplete.own_characters),
        off="Make it an ordinary sheet again",
    )
    async def companion(
        self,
        interaction: Interaction,
        name: str,
        creature: str | None = None,
        character: str | None = None,
        off: bool = False,
    ) -> None:
        """Give a character a familiar or a beast"""
        if off:
            await self.act(interaction, companions.untie, name)
        else:
            await self.act(interaction, companions.tie, name, creature, character)

    @sheet.command()
    @options()
    async def export(self, interaction: Interaction, character: str | None = None) -> None:
        """Download a sheet as a file"""
        await self.act(interaction, sheet_file.export, character)

    @sheet.command(name="import")
    @options(
        file="An export, text, CSV, .xlsx or Foundry actor. Left out: paste",
        name="The character's name, if not the one in the file",
        npc="Keep its numbers from the players",
    )
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        name: str | None = None,
        game: str | None = None,
        npc: bool | None = None,
    ) -> None:
        """Make a character from a file or pasted text"""
        if file is None:
            await self.act(interaction, pasting.open_form, name, game, npc)
            return
        await take_in(
            interaction,
            file,
            sheet_import.read,
            sheet_import.keep,
            most_bytes=limits.EXPORT_BYTES,
            name=name,
            game=game,
            npc=npc,
        )


setup = Sheets.setup
