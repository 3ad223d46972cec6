"""The demo's server, its seats and its sample characters."""

import asyncio
import re
import tempfile
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal

import discord
import simcord
from pydantic import BaseModel, ConfigDict

from bot.client import TenAgain, create_bot
from bot.demo.pasted import read_command
from bot.dice.source import RollDie
from bot.errors import HostingError, RefusalError
from bot.host.signals import stop_requested, until
from bot.rules.rulebook import read_data
from bot.text import listed

Seat = Literal["gm", "first", "second"]
_SEAT_NAMES: Mapping[Seat, str] = {"gm": "GM", "first": "Player 1", "second": "Player 2"}
_HOW_TO = (
    "Paste these one by one, or type / to pick a command. One with no options takes a second Enter.\n"
    "Then play on by the buttons. You are the GM; “Viewing as” switches to a player."
)


class SampleCharacter(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str
    seat: Seat
    traits: str
    gear: list[str] = []


class Samples(BaseModel):
    model_config = ConfigDict(extra="forbid")

    tries: list[str]
    characters: list[SampleCharacter]


def load_samples() -> dict[str, Samples]:
    return {
        folder.name: Samples.model_validate(read_data(folder.name, "samples.toml"))
        for folder in files("data").iterdir()
        if (folder / "samples.toml").is_file()
    }


class Demo:
    """One channel with a GM and two players in it."""

    def __init__(self, env: simcord.Env, bot: TenAgain, samples: Samples) -> None:
        self.env = env
        self.bot = bot
        self.samples = samples
        self.server = env.create_guild("Ten Again")
        self.channel = self.server.create_text_channel("table")
        gm_role = self.server.create_role("GM", permissions=discord.Permissions(manage_guild=True))
        self.seats = {
            seat: self.server.add_member(env.create_user(name), roles=[gm_role] if seat == "gm" else [])
            for seat, name in _SEAT_NAMES.items()
        }
        self.preview = env.preview(self.channel, viewers=list(self.seats.values()), layout="channel")

    async def type(self, seat: Seat, line: str) -> simcord.InteractionResult:
        name, options = read_command(line, self.bot.tree.walk_commands())
        return await self.seats[seat].slash(self.channel, name, **options)

    async def seat_characters(self, game: str, samples: Samples, channel: simcord.ChannelHandle) -> None:
        """Through the commands, like anybody else."""
        await self.seats["gm"].slash(channel, "settings game", game=game)
        for character in samples.characters:
            owner, name = self.seats[character.seat], character.name
            npc = character.seat == "gm"
            await owner.slash(channel, "sheet new", name=name, game=game, traits=character.traits, npc=npc)
            for item in character.gear:
                await owner.slash(channel, "gear add", item=item, character=name)
        for message_id in list(self.env.backend.messages[channel.id]):
            self.env.backend.delete_message(channel.id, message_id)

    async def announce(self, text: str) -> None:
        await self.bot.get_partial_messageable(self.channel.id).send(text)

    async def run_pasted_commands(self) -> None:
        """Discord runs a pasted command, but the preview posts it as chat. This makes up the difference."""
        seats = {str(member.id): seat for seat, member in self.seats.items()}
        pasted: asyncio.Queue[Mapping[str, Any]] = asyncio.Queue()

        def overhear(event: str, message: Mapping[str, Any]) -> None:
            if event == "MESSAGE_CREATE" and message["author"]["id"] in seats:
                pasted.put_nowait(message)

        self.env.backend.subscribers.append(overhear)
        while True:
            message = await pasted.get()
            if lines := re.findall(r"^\s*(/.*)", message["content"], re.MULTILINE):
                await self._browser_done()
                try:
                    for line in lines:
                        if (await self.type(seats[message["author"]["id"]], line)).modal:
                            raise RefusalError("That opens a form, so type / and pick it from the list.")
                    self.env.backend.delete_message(self.channel.id, int(message["id"]))
                except (RefusalError, simcord.SetupError, simcord.BackendError) as error:
                    await self.announce(discord.utils.escape_markdown(str(error)))
                await self._browser_done()
                await self.preview.refresh()

    async def _browser_done(self) -> None:
        """The simulator does one thing at a time, and refuses to settle while the browser has its turn."""
        while True:
            try:
                return await self.env.settle()
            except simcord.SetupError:
                await asyncio.sleep(0.02)


@asynccontextmanager
async def open_demo(game: str | None = None, *, roll_die: RollDie | None = None) -> AsyncIterator[Demo]:
    with tempfile.TemporaryDirectory(prefix="tenagain-demo-") as scratch:
        bot = create_bot(Path(scratch, "demo.sqlite3"), roll_die=roll_die)
        samples = load_samples()
        games = [key for key in bot.play.games if key in samples]
        game = game or games[0]
        if game not in games:
            raise HostingError(f"There is no game called {game}.", f"Choose {listed(games, 'or')}.")
        env = simcord.Env(bot, settle_timeout=30)
        env.backend.edit_bot_profile("Ten Again")
        try:
            await env.start()
            demo = Demo(env, bot, samples[game])
            # The other games' characters are made elsewhere, so that they stay out of this channel's party.
            for other in games:
                channel = demo.channel if other == game else demo.server.create_text_channel(other)
                await demo.seat_characters(other, samples[other], channel)
            async with demo.preview:
                yield demo
        finally:
            await env.shutdown()
            await bot.close()


async def run_demo(game: str | None, say: Callable[[str], object]) -> None:
    stop = stop_requested()
    async with open_demo(game) as demo:
        tries = demo.samples.tries
        await demo.announce("\n".join([_HOW_TO, *(f"`{line}`" for line in tries)]))
        await demo.preview.refresh()
        say(f"The demo is at {demo.preview.url}\n\n{_HOW_TO}\n")
        say("\n".join(f"  {line}" for line in tries))
        say("\nCtrl-C ends it. Nothing is kept.")
        pasting = asyncio.create_task(demo.run_pasted_commands())
        await until(stop, demo.preview.wait_closed())
        pasting.cancel()
