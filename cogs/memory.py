"""`/note`, `/notes` and `/recap`."""

from discord import app_commands
from discord.app_commands import Range

from bot.play.caller import Caller
from bot.play.engine import Outcome
from bot.play.memory import notes, recap
from cogs.ui.base import Cog, Interaction
from cogs.ui.options import options


class Memory(Cog):
    controls = {notes.PAGE: notes.turn_page, notes.REMOVE: notes.remove, recap.WHOLE_LOG: recap.whole_log}
    read_only = frozenset({notes.PAGE, recap.WHOLE_LOG})

    @app_commands.command()
    @options(text="What to remember", secret="GM: keep it from the players")  # noqa: S106 (no password)
    async def note(self, interaction: Interaction, text: str, secret: bool = False) -> None:
        """Add a note to this campaign's log"""

        async def work(caller: Caller) -> Outcome:
            plain = await self.bot.responder.people.spelt_out(interaction, text)
            return await self.bot.play.act(caller, lambda scene: notes.add(scene, plain, secret=secret))

        await self.bot.responder.answer(interaction, work)

    @app_commands.command(name="notes")
    @options(containing="Words to find")
    async def notes_(self, interaction: Interaction, containing: str = "") -> None:
        """Read this campaign's notes privately, or remove one"""
        await self.bot.responder.look(interaction, lambda scene: notes.show(scene, containing))

    @app_commands.command(name="recap")
    @options(days="Real days to look back. Left out: to the last session")
    async def recap_(self, interaction: Interaction, days: Range[int, 1, 3650] | None = None) -> None:
        """Tell the table what happened last time"""
        await self.bot.responder.look(interaction, lambda scene: recap.recap(scene, days))


setup = Memory.setup
