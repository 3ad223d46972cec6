"""The Discord client, and the one function that assembles the whole bot."""

import asyncio
import logging
import pkgutil
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import discord
from discord.ext import commands

import cogs
from bot.dice.source import RollDie, secure_die
from bot.games import GAMES
from bot.host.commands import sync_if_changed
from bot.play.engine import Play
from bot.play.forecast.forecaster import Forecaster
from bot.rules.game import AnyGame
from bot.store.database import Database
from cogs.ui.admission import Admission
from cogs.ui.respond import Responder
from cogs.ui.tracker import Trackers

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 20


class TenAgain(commands.AutoShardedBot):
    def __init__(
        self, play: Play, *, tracker_pause: float, flood_limit: int | None, shard_count: int | None
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
        )
        self.play = play
        self.forecaster = Forecaster(play)
        self.trackers = Trackers(self, play, tracker_pause)
        self.responder = Responder(play, self.trackers, Admission(flood_limit))
        self.tree.error(self.responder.command_failed)

    async def setup_hook(self) -> None:
        await self.play.database.open()
        await self.load_cogs()
        await sync_if_changed(self)

    async def load_cogs(self) -> None:
        for module in pkgutil.iter_modules(cogs.__path__):
            if not module.ispkg:
                await import_module(f"{cogs.__name__}.{module.name}").setup(self)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.responder.control_used(interaction)

    async def close(self) -> None:
        self.forecaster.close()
        try:
            await self._drain()
            # The library fails to close a client that it never started.
            if isinstance(self.loop, asyncio.AbstractEventLoop):
                await super().close()
        finally:
            await self.play.database.close()

    async def _drain(self) -> None:
        try:
            async with asyncio.timeout(_DRAIN_SECONDS):
                await self.responder.drain()
                await self.trackers.close()
        except TimeoutError:
            log.warning("Gave up waiting for Discord to take the last replies")


def create_bot(
    database: Path,
    *,
    roll_die: RollDie | None = None,
    games: Sequence[AnyGame] = GAMES,
    tracker_pause: float = 0,
    flood_limit: int | None = None,
    shard_count: int | None = 1,
) -> TenAgain:
    """The whole bot, not yet logged in. `roll_die(sides)` supplies every die.

    `flood_limit` is how many commands one person may send in ten seconds.
    With a `shard_count` of None, Discord decides.
    """
    play = Play(Database(database), {game.key: game for game in games}, roll_die or secure_die)
    return TenAgain(play, tracker_pause=tracker_pause, flood_limit=flood_limit, shard_count=shard_count)
