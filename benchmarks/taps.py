"""What a round of four characters against six foes takes, in taps and in public messages."""

import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.rig import Row
from bot.demo.table import load_samples
from bot.games import GAMES
from tests.fights.samples import seat
from tests.fights.tapping import Turn, take_turn
from tests.harness import Server

_CHARACTERS, _FOES = 4, 6


async def taps() -> AsyncIterator[Row]:
    for game in GAMES:
        with tempfile.TemporaryDirectory() as folder:
            server = Server(Path(folder, "taps.sqlite3"))
            await server.start()
            try:
                await _set_up(server, game.key)
                for name in ("first round, every target new", "second round"):
                    yield _row(f"`{game.key}`, {name}", await _round(server))
            finally:
                await server.stop()


async def _set_up(server: Server, game: str) -> None:
    *_, foes = await seat(server, game)
    await server.gm("init start", game=game)
    heroes = [each for each in load_samples()[game].characters if each.seat != "gm"]
    for number in range(_CHARACTERS):
        player, hero, name = (
            (server.ann, server.bob)[number % 2],
            heroes[number % len(heroes)],
            f"Hero {number}",
        )
        await player("sheet new", name=name, game=game, traits=hero.traits)
        for item in hero.gear:
            await player("gear add", item=item, character=name)
        await player("init join", character=name)
    await server.gm("init add", name="Foe", count=_FOES, sheet=foes[0])
    await server.gm("init next")


async def _round(server: Server) -> list[Turn]:
    heading, turns = server.tracker().title, []
    while server.tracker().title == heading:
        turns.append(await take_turn(server))
    return turns


def _row(work: str, turns: list[Turn]) -> Row:
    acts, answers, messages = (
        sum(getattr(each, of) for each in turns) for of in ("taps", "answers", "messages")
    )
    attacks = [each for each in turns if each.label.startswith("Attack")]
    met = all(
        each.taps <= (1 if each.label.endswith(" again") else 2) and each.messages == 1 for each in attacks
    )
    measured = (
        f"{len(turns)} turns ({len(attacks)} attacks): {acts} taps, {answers} answers, {messages} messages"
    )
    return Row(work, measured, "1 tap an attack (2 for a new target), 1 message", met)
