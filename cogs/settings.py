"""`/settings` and `/party`."""

import discord
from discord import app_commands

from bot.play import settings
from bot.play.characters import party
from bot.play.scene import Scene
from bot.play.settings import Scope
from bot.rules.names import pick
from cogs.ui import autocomplete
from cogs.ui.base import Cog, Interaction, group
from cogs.ui.options import options

_SCOPE = "This channel (the default) or the whole server"


async def _rule_names(scene: Scene, _: str, __: app_commands.Namespace, game: str | None) -> list[str]:
    return [switch.name for switch in scene.games[game].every_switch] if game else []


async def _rule_values(scene: Scene, _: str, given: app_commands.Namespace, game: str | None) -> list[str]:
    switches = scene.games[game].every_switch if game else ()
    return [*pick(given.name or "", switches, "rule", lambda switch: switch.name).choices, "default"]


class Settings(Cog):
    settings_ = group("settings", "This server's games, GMs and house rules")
    party_ = group("party", "This channel's player characters")

    @settings_.command()
    @options(game=("Which game, or none", autocomplete.games), scope=_SCOPE)
    async def game(self, interaction: Interaction, game: str, scope: Scope = "channel") -> None:
        """GM: set the game that /roll and /init start assume"""
        await self.act(interaction, settings.set_game, game, scope)

    @settings_.command()
    @options(who="Person or role", scope=_SCOPE, remove="Take them off the list instead")
    async def gm(
        self,
        interaction: Interaction,
        who: discord.User | discord.Role,
        scope: Scope = "channel",
        remove: bool = False,
    ) -> None:
        """Name a GM. It takes Manage Server, or a GM of the whole server"""
        is_role = isinstance(who, discord.Role)
        await self.act(interaction, settings.set_gm, who.id, scope, is_role=is_role, remove=remove)

    @settings_.command()
    @options(
        name=("Which rule", autocomplete.completer(_rule_names)),
        value=("on, off, a number, or default", autocomplete.completer(_rule_values)),
    )
    async def rule(self, interaction: Interaction, game: str, name: str, value: str) -> None:
        """GM: change a house rule for this server"""
        await self.act(interaction, settings.set_rule, game, name, value)

    @settings_.command(name="show")
    async def show_settings(self, interaction: Interaction) -> None:
        """See the game, the GMs and every house rule"""
        await self.act(interaction, settings.show)

    @party_.command(name="show")
    async def show_party(self, interaction: Interaction) -> None:
        """See the party and its health"""
        await self.act(interaction, party.show)

    @party_.command()
    @options()
    async def add(self, interaction: Interaction, character: str | None = None) -> None:
        """Bring a character into this channel's party"""
        await self.act(interaction, party.add, character)

    @party_.command()
    @options()
    async def remove(self, interaction: Interaction, character: str | None = None) -> None:
        """Take a character out of this channel's party"""
        await self.act(interaction, party.remove, character)


setup = Settings.setup
