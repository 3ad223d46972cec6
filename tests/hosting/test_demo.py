"""The demo: its samples, its suggested commands and its process."""

import random
import re
import sys
from pathlib import Path

import pytest

from bot.demo.pasted import read_command
from bot.demo.table import load_samples, open_demo
from bot.errors import HostingError, RefusalError
from bot.games import GAMES
from bot.play.forecast import forecaster
from bot.rules.rulebook import read_data
from cogs.ui import faces
from tests.harness import Seen, seen_in
from tests.hosting.installed import check_demo
from tests.hosting.taps import tap, tap_the_obvious

every_game = pytest.mark.parametrize("game", [game.key for game in GAMES])


def seen_by(demo, seat):
    return Seen(demo.channel.history(viewer=demo.seats[seat]))


@every_game
async def test_it_opens_on_a_fight_of_this_games_samples_and_its_suggestions_work(game, monkeypatch):
    monkeypatch.setattr(forecaster, "SECONDS", 0.3)
    async with open_demo(game, roll_die=lambda sides: (sides + 1) // 2) as demo:
        tracker, _how_to, turn = seen_by(demo, "gm").messages
        assert tracker.pinned
        assert "End turn" in Seen([turn]).buttons
        for line in demo.script.tries:
            seen = seen_in(await demo.type("gm", line))
            assert seen.messages
            assert not seen.refused, (line, seen)
        sheets = seen_in(await demo.type("gm", "/sheet list")).text
        for key, samples in load_samples().items():
            assert {each.name in sheets for each in samples.characters} == {key == game}
        for character in demo.samples.characters:
            sheet = seen_in(await demo.type(character.seat, f"/sheet show character:{character.name}"))
            assert not sheet.refused
            for item in character.gear:
                assert item.split()[-1][:4].lower() in sheet.text.lower()
    assert not faces.emojis


@every_game
async def test_one_seat_casts_a_spell_and_plays_the_fight_to_its_end_by_taps(game):
    dice = random.Random(1)
    async with open_demo(game, roll_die=lambda sides: dice.randint(1, sides)) as demo:
        await tap(demo, "gm", "Cast")
        spell = re.split(r" [(·]", await tap_the_obvious(demo, "gm"))[0]
        for _ in range(300):
            if not any(message.pinned for message in demo.channel.history()):
                break
            await tap_the_obvious(demo, "gm")
        else:
            pytest.fail("the fight didn't end")
        assert spell in seen_by(demo, "first").text
        assert not demo.env.errors


async def test_nothing_that_is_pasted_reaches_the_other_seats():
    async with open_demo("wod") as demo:
        before = seen_by(demo, "first").text
        for pasted, answer in [
            ("/init add name:Lurker hidden:yes", "Lurker"),
            ("Like so:\n`/init add “Stalker” Hidden: On.`\n/init add Prowler hidden:1", "Prowler"),
            ("/init add Sniper hidden:maybe", "yes or no"),
            ("/inti add Sniper hidden:yes", "not a command"),
            ("/init add hidden:yes", "name"),
        ]:
            reply = await demo.seats["gm"].send(demo.channel, pasted)
            assert answer in Seen([reply]).text
            assert seen_by(demo, "first").text == before
        await demo.seats["gm"].send(demo.channel, "Roll and/or run")
        assert "Roll and/or run" in seen_by(demo, "first").text


async def test_an_unknown_game_is_met_with_the_known_ones():
    with pytest.raises(HostingError, match="Choose wod, dnd or dq"):
        async with open_demo("gurps"):
            pass


async def test_the_process_prints_its_address_and_suggestions_and_stops_cleanly(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    tenagain = [sys.executable, "-c", "import bot.cli; raise SystemExit(bot.cli.main())"]
    printed = await check_demo(tenagain, tmp_path, "--game", "DQ")
    suggested = [line.strip() for line in printed.splitlines() if line.startswith("  /")]
    assert suggested == read_data("dq", "demo.toml")["tries"]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("line", "command", "options"),
    [
        ("/roll 2d6 + 3", "roll", {"dice": "2d6 + 3"}),
        ("  /Init  NEXT ", "init next", {}),
        ("/roll dice: 7 # note: high visibility:ME", "roll", {"dice": "7 # note: high", "visibility": "me"}),
        ("/damage Orc 1 pool:3 exact:True", "damage", {"target": "Orc 1", "pool": 3, "exact": True}),
        ("/init next.", "init next", {}),
        (
            "/init add “Big Ed”, Count: 2, HIDDEN : Yes.",
            "init add",
            {"name": "Big Ed", "count": 2, "hidden": True},
        ),
        (
            "/init add O’Neil initiative:−2 hidden:‘no’",
            "init add",
            {"name": "O’Neil", "initiative": -2, "hidden": False},
        ),
        ("／init join hidden：on", "init join", {"hidden": True}),
        ('/init join hidden:"off"', "init join", {"hidden": False}),
        ("/init join hidden:1", "init join", {"hidden": True}),
        ("/init join\u00a0hidden:0", "init join", {"hidden": False}),
    ],
)
async def test_a_pasted_line_is_read_as_discord_would(server, line, command, options):
    assert read_command(line, server.env.bot.tree.walk_commands()) == (command, options)


@pytest.mark.parametrize(
    ("line", "cause"), [("/rol 1d6", "not a command"), ("/damage Orc pool:x", "whole number")]
)
async def test_a_pasted_line_that_makes_no_sense(server, line, cause):
    with pytest.raises(RefusalError, match=cause):
        read_command(line, server.env.bot.tree.walk_commands())
