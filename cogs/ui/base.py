"""What every cog is built on."""

from collections.abc import Awaitable, Callable, Mapping
from typing import TYPE_CHECKING, ClassVar, Concatenate, ParamSpec

import discord
from discord import app_commands
from discord.ext import commands

from bot.play.replies import Reply
from bot.play.scene import Scene
from cogs.ui.respond import ControlAction

if TYPE_CHECKING:
    from bot.client import TenAgain

P = ParamSpec("P")
Interaction = discord.Interaction["TenAgain"]


def group(name: str, description: str, *, anywhere: bool = False) -> app_commands.Group:
    """A top-level group: for servers only, or also for DMs and personal installs."""
    return app_commands.Group(
        name=name,
        description=description,
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=anywhere, private_channel=anywhere
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=anywhere),
    )


class Cog(commands.Cog):
    controls: ClassVar[Mapping[str, ControlAction]] = {}
    """The action behind each verb that this cog's buttons, menus and forms carry."""
    read_only: ClassVar[frozenset[str]] = frozenset()
    """The verbs among them that change nothing, and so run without the server's lock."""
    anywhere: ClassVar[bool] = False
    """Its ungrouped commands also work in DMs and personal installs."""

    def __init__(self, bot: "TenAgain") -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        self.bot.responder.controls.update(self.controls)
        self.bot.responder.read_only |= self.read_only
        anywhere = self.anywhere
        for command in self.get_app_commands():
            if isinstance(command, app_commands.Command):
                app_commands.allowed_contexts(guilds=True, dms=anywhere, private_channels=anywhere)(command)
                app_commands.allowed_installs(guilds=True, users=anywhere)(command)

    async def act(
        self,
        interaction: Interaction,
        action: Callable[Concatenate[Scene, P], Awaitable[Reply]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        await self.bot.responder.act(interaction, lambda scene: action(scene, *args, **kwargs))

    @classmethod
    async def setup(cls, bot: "TenAgain") -> None:
        await bot.add_cog(cls(bot))
