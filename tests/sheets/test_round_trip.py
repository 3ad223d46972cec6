"""In each real game, any sheet survives export and import, and the fullest one still displays."""

import json
import os
import re
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

import pytest

from bot import limits
from bot.games import GAMES
from bot.rules.rulebook import read_data
from tests.random_play import TRAITS, RandomPlayer, playable_commands, seed_dice
from tests.sheets.files import as_json, attached, elsewhere, parsed

BY_KEY = {game.key: game for game in GAMES}
each_game = pytest.mark.parametrize("key", BY_KEY)
SEEDS = range(int(os.environ.get("ROUND_TRIP_SEEDS", "1")))
"""Raise it for a longer search."""
PASSES = 2
TRIES = 3


async def assert_exports_come_back(server):
    gm, far = server.gm, elsewhere(server)
    # An import always makes the server's own settings, so they must be there to compare.
    await gm("settings gm", who=server.person("umpire").actor, scope="server")
    whole = attached(server, await gm("data export", scope="server"))
    characters = parsed(whole)["characters"]
    assert characters
    for character in characters:
        name = character["sheet"]["name"]
        file = attached(server, await gm("sheet export", character=name))
        await far("sheet import", file=file)
        assert parsed(attached(server, await far("sheet export", character=name))) == parsed(file)
    await gm.click(await gm("data import", file=whole), "Replace everything")
    assert parsed(attached(server, await gm("data export", scope="server"))) == parsed(whole)


@each_game
@pytest.mark.parametrize("seed", SEEDS)
async def test_whatever_play_leaves_survives_the_round_trip(server, gm, key, seed):
    seed_dice(server, seed)
    await gm("settings game", game=key)
    await gm("sheet new", name="Ogre", game=key, traits=TRAITS[key], npc=True)
    samples = [each for each in read_data(key, "samples.toml")["characters"] if each["seat"] != "gm"]
    await gm("sheet new", name="Ada", game=key, traits=samples[seed % len(samples)]["traits"])
    await gm("xp award", amount=500, character="Ada")
    player, commands = RandomPlayer(gm, seed), playable_commands(server, key)
    accepted = set()
    for _ in range(PASSES):
        for command in player.random.sample(commands, len(commands)):
            for _ in range(TRIES):
                if not (await player.play(command)).refused:
                    accepted.add(command)
                    break
        await assert_exports_come_back(server)
    assert len(accepted) > len(commands) / 2, "the play was mostly refused"


@each_game
async def test_a_macro_of_plain_dice_travels(server, gm, key):
    await gm("sheet new", name="Ada", game=key)
    await gm("macro save", name="fall", roll="2d6")
    await assert_exports_come_back(server)


def long_names(count, filler):
    """Of the greatest length, and full of what must be escaped."""
    starts = islice(product(ascii_lowercase, repeat=2), count)
    return ["".join(start).ljust(limits.NAME, filler) for start in starts]


@each_game
async def test_the_fullest_sheet_displays_and_travels(server, gm, key):
    game = BY_KEY[key]
    await gm("sheet new", name="Pip", game=game.key, npc=True)
    await gm("gear add", item=(await gm.suggestions("gear add", "item", character="Pip"))[0], character="Pip")
    document = parsed(attached(server, await gm("sheet export", character="Pip")))
    custom = long_names(limits.TRAITS - len(document["traits"]), "z")
    category = game.advancement.categories[0].name
    document |= {
        "name": "*" * limits.NAME,
        "custom_traits": custom,
        "traits": document["traits"] | dict.fromkeys(custom, 10),
        "specialties": {custom[0]: long_names(limits.SPECIALTIES, "*")},
        "entries": [
            {"category": category, "name": name, "cost": 1, "detail": "|" * limits.COMMENT}
            for name in long_names(limits.ENTRIES, "`")
        ],
        "gear": [
            {**document["gear"][0], "name": name, "place": None} for name in long_names(limits.GEAR, "~")
        ],
        "macros": {
            name[:20]: game.move("roll").from_text("1" * limits.ROLL_TEXT).saved().model_dump()
            for name in long_names(limits.MACROS, "m")
        },
    }
    await gm("sheet import", file=as_json(document))

    name = document["name"]
    shown = await gm("sheet show", character=name)
    for last in (custom[-1], document["entries"][-1]["name"], document["gear"][-1]["name"]):
        assert last in shown
    await gm("sheet check", character=name)
    assert parsed(attached(server, await gm("sheet export", character=name))) == document


async def test_a_rank_that_no_command_would_set_is_refused(server, ann):
    document = {"format": 1, "game": "dq", "name": "Pip", "traits": {"kite": 3}}
    await ann("sheet import", file=as_json(document))
    whole = parsed(attached(server, await ann("sheet export")))
    whole["traits"]["kite"] = 10
    assert "Kite" in await ann.refused("sheet import", file=as_json(whole), name="Tam")


async def test_the_examples_in_the_docs_import(server, ann):
    docs = (Path(__file__).parents[2] / "docs/sheets.md").read_text(encoding="utf-8")
    examples = dict(re.findall(r"```(\w+)\n(.*?)```", docs, re.DOTALL))
    for kind, text in examples.items():
        await ann("sheet import", file=(f"a.{kind}", text.encode()), game="wod", name=kind)
        assert server.sheet(kind).traits["melee"] == 3
    assert server.sheet("text").traits["dexterity"] == 4
    assert server.sheet("text").specialties == server.sheet("csv").specialties == {"melee": ["knives"]}
    assert json.loads(examples["json"])["state"].items() <= server.sheet("json").state.model_dump().items()


@each_game
async def test_a_file_of_typed_traits_makes_the_same_sheet_as_typing_them(server, gm, key):
    for sample in read_data(key, "samples.toml")["characters"]:
        name, npc = sample["name"], sample["seat"] == "gm"
        await gm("sheet new", name=name, game=key, traits=sample["traits"], npc=npc)
        file = ("a.txt", sample["traits"].encode())
        seen = await gm("sheet import", file=file, name=f"{name} II", game=key, npc=npc)
        assert "Not placed" not in seen
        assert server.sheet(f"{name} II").model_copy(update={"name": name}) == server.sheet(name)
