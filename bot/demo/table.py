"""The demo's server, its seats, and the fight that it opens on."""

import tempfile
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Literal

import discord
import simcord
from pydantic import BaseModel, ConfigDict
from simcord.preview import Preview

from bot.client import TenAgain, create_bot
from bot.demo.preview import Visitor, preview_of
from bot.dice.source import RollDie
from bot.errors import HostingError
from bot.host.signals import stop_requested, until
from bot.rules.rulebook import read_data
from bot.text import listed
from cogs.ui import faces

Seat = Literal["gm", "first", "second"]
_SEAT_NAMES: Mapping[Seat, str] = {"gm": "GM", "first": "Player 1", "second": "Player 2"}
_HOW_TO = (
    "The fight is ready: tap the buttons on the newest card. As the GM you can play everyone; "
    "“Viewing as” shows what a player sees.\nFor more, type / or paste one of these:"
)


class SampleCharacter(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str
    seat: Seat
    traits: str
    gear: list[str] = []


class Samples(BaseModel):
    model_config = ConfigDict(extra="forbid")

    characters: list[SampleCharacter]


class Script(BaseModel):
    model_config = ConfigDict(extra="forbid")

    opening: list[str]
    tries: list[str]


def load_samples() -> dict[str, Samples]:
    return {
        folder.name: Samples.model_validate(read_data(folder.name, "samples.toml"))
        for folder in files("data").iterdir()
        if (folder / "samples.toml").is_file()
    }


class Demo:
    """One channel of one game, with a GM and two players in it."""

    preview: Preview

    def __init__(self, env: simcord.Env, bot: TenAgain, game: str) -> None:
        self.env = env
        self.bot = bot
        self.game = game
        self.samples = load_samples()[game]
        self.script = Script.model_validate(read_data(game, "demo.toml"))
        server = env.create_guild("Ten Again")
        self.channel = server.create_text_channel("table")
        gm_role = server.create_role("GM", permissions=discord.Permissions(manage_guild=True))
        self.seats: dict[Seat, Visitor] = {}
        for seat, name in _SEAT_NAMES.items():
            member = server.add_member(env.create_user(name), roles=[gm_role] if seat == "gm" else [])
            self.seats[seat] = Visitor(env, server, member.user)

    async def type(self, seat: Seat, line: str) -> simcord.InteractionResult:
        return await self.seats[seat].type(self.channel, line)

    async def set_up(self) -> None:
        """Through the commands, like anybody else. Of their replies, only the tracker is left."""
        await self.type("gm", f"/settings game {self.game}")
        for character in self.samples.characters:
            await self._seat(character)
        for line in ("/init start", *self.script.opening):
            await self.type("gm", line)
        for message in list(self.env.backend.messages[self.channel.id].values()):
            if not message.pinned:
                self.env.backend.delete_message(self.channel.id, message.id)
        how_to = "\n".join([_HOW_TO, *(f"`{line}`" for line in self.script.tries)])
        await self.bot.get_partial_messageable(self.channel.id).send(how_to)
        await self.type("gm", "/init next")

    async def _seat(self, character: SampleCharacter) -> None:
        owner, name, npc = self.seats[character.seat], character.name, character.seat == "gm"
        await owner.slash(
            self.channel, "sheet new", name=name, game=self.game, traits=character.traits, npc=npc
        )
        for item in character.gear:
            await owner.slash(self.channel, "gear add", item=item, character=name)


@asynccontextmanager
async def open_demo(game: str | None = None, *, roll_die: RollDie | None = None) -> AsyncIterator[Demo]:
    with tempfile.TemporaryDirectory(prefix="tenagain-demo-") as scratch:
        bot = create_bot(Path(scratch, "demo.sqlite3"), roll_die=roll_die)
        games = [key for key in bot.play.games if files("data").joinpath(f"{key}/demo.toml").is_file()]
        game = game or games[0]
        if game not in games:
            raise HostingError(f"There is no game called {game}.", f"Choose {listed(games, 'or')}.")
        env = simcord.Env(bot, settle_timeout=30)
        env.backend.edit_bot_profile("Ten Again")
        try:
            await env.start()
            await faces.install(bot)
            demo = Demo(env, bot, game)
            await demo.set_up()
            async with await preview_of(env, demo.channel, list(demo.seats.values())) as demo.preview:
                yield demo
        finally:
            # These emojis end with the simulator.
            faces.emojis.clear()
            await env.shutdown()
            await bot.close()


async def run_demo(game: str | None, say: Callable[[str], object]) -> None:
    stop = stop_requested()
    async with open_demo(game) as demo:
        say(f"The demo is at {demo.preview.url}\n\n{_HOW_TO}\n")
        say("\n".join(f"  {line}" for line in demo.script.tries))
        say("\nCtrl-C ends it. Nothing is kept.")
        await until(stop, demo.preview.wait_closed())
