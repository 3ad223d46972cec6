"""`/help`."""

from discord import app_commands

from bot.play import help as help_pages
from bot.play.scene import Scene
from cogs.ui.base import Cog, Interaction
from cogs.ui.options import options


async def _topics(interaction: Interaction, current: str) -> list[app_commands.Choice[str]]:
    """Unlike other names, a page is also found by its aliases and its words."""

    async def query(scene: Scene) -> list[str]:
        return list(dict.fromkeys(help_pages.labels(scene, current)))[: scene.caller.room.choices]

    labels = await interaction.client.responder.suggest(interaction, query)
    return [app_commands.Choice(name=label, value=label) for label in labels]


class Help(Cog):
    anywhere = True
    controls = {help_pages.VERB: help_pages.turn_to}

    @app_commands.command()
    @options(topic=("players, GMs, a game, a rule, a spell or a weapon", _topics))
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        """How to start, and the rules of each game"""
        await self.act(interaction, help_pages.show, topic)


setup = Help.setup
