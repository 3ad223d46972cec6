"""The demo: its samples, its suggested commands and its process."""

import sys
from pathlib import Path

import pytest

from bot.demo.pasted import read_command
from bot.demo.table import load_samples, open_demo
from bot.errors import HostingError, RefusalError
from bot.games import GAMES
from tests.harness import seen_in
from tests.hosting.installed import check_demo


@pytest.mark.parametrize("game", [game.key for game in GAMES])
async def test_the_five_suggestions_work_and_the_samples_are_equipped(game):
    async with open_demo(game, roll_die=lambda sides: (sides + 1) // 2) as demo:
        assert not demo.channel.history()
        assert {character.seat for character in demo.samples.characters} == {"gm", "first", "second"}
        assert len(demo.samples.tries) == 5
        for line in demo.samples.tries:
            seen = seen_in(await demo.type("gm", line))
            assert seen.messages
            assert not seen.refused, (line, seen)
        for character in demo.samples.characters:
            sheet = seen_in(await demo.type(character.seat, f"/sheet show character:{character.name}"))
            assert not sheet.refused
            for item in character.gear:
                assert item.split()[-1][:4].lower() in sheet.text.lower()


async def test_an_unknown_game_is_met_with_the_known_ones():
    with pytest.raises(HostingError, match="Choose wod, dnd or dq"):
        async with open_demo("gurps"):
            pass


async def test_the_process_prints_its_address_and_suggestions_and_stops_cleanly(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    tenagain = [sys.executable, "-c", "import bot.cli; raise SystemExit(bot.cli.main())"]
    printed = await check_demo(tenagain, tmp_path, "--game", "DQ")
    assert [line.strip() for line in printed.splitlines() if line.startswith("  /")] == load_samples()[
        "dq"
    ].tries
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("line", "command", "options"),
    [
        ("/roll 2d6 + 3", "roll", {"dice": "2d6 + 3"}),
        ("  /Init  NEXT ", "init next", {}),
        ("/roll dice: 7 # note: high visibility:ME", "roll", {"dice": "7 # note: high", "visibility": "me"}),
        ("/damage Orc 1 pool:3 exact:True", "damage", {"target": "Orc 1", "pool": 3, "exact": True}),
    ],
)
async def test_a_pasted_line_is_read_as_discord_would(server, line, command, options):
    assert read_command(line, server.env.bot.tree.walk_commands()) == (command, options)


@pytest.mark.parametrize(
    ("line", "cause"), [("/rol 1d6", "not a command"), ("/damage Orc pool:x", "integer")]
)
async def test_a_pasted_line_that_makes_no_sense(server, line, cause):
    with pytest.raises(RefusalError, match=cause):
        read_command(line, server.env.bot.tree.walk_commands())
