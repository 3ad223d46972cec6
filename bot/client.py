"""The Discord client, and the one function that assembles the whole bot."""

import pkgutil
from collections.abc import Sequence
from pathlib import Path

import discord
from discord.ext import commands

import cogs
from bot.dice.source import RollDie, secure_die
from bot.games import GAMES
from bot.play.engine import Play
from bot.rules.game import AnyGame
from bot.store.database import Database
from cogs.ui.respond import Responder
from cogs.ui.tracker import Trackers


class TenAgain(commands.AutoShardedBot):
    def __init__(self, play: Play, *, tracker_pause: float, shard_count: int | None) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
        )
        self.play = play
        self.trackers = Trackers(self, play, tracker_pause)
        self.responder = Responder(play, self.trackers)

    async def setup_hook(self) -> None:
        await self.play.database.open()
        for module in pkgutil.iter_modules(cogs.__path__):
            if not module.ispkg:
                await self.load_extension(f"{cogs.__name__}.{module.name}")
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.responder.control_used(interaction)

    async def close(self) -> None:
        await self.trackers.close()
        await super().close()
        await self.play.database.close()


def create_bot(
    database: Path,
    *,
    roll_die: RollDie | None = None,
    games: Sequence[AnyGame] = GAMES,
    tracker_pause: float = 0,
    shard_count: int | None = 1,
) -> TenAgain:
    """The whole bot, not yet logged in. `roll_die(sides)` supplies every die."""
    play = Play(Database(database), {game.key: game for game in games}, roll_die or secure_die)
    return TenAgain(play, tracker_pause=tracker_pause, shard_count=shard_count)
