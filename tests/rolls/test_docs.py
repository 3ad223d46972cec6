"""The written pages agree with the bot."""

import re

import pytest
from discord import app_commands

from bot.demo.pasted import read_command
from bot.games import GAMES
from bot.words.manual import game_manual, general_manual
from docs.generate import DOCS, pages
from tests.harness import seen_in

ROOT = DOCS.parent
WRITTEN = ["README.md", *(f"docs/{name}.md" for name in ("sheets", "homebrew", "hosting", "privacy"))]


def test_generated_pages_are_current(server):
    generated = pages(server.env.bot.tree.get_commands())
    assert {path.stem for path in generated} == {"commands", "players", "gm", *(game.key for game in GAMES)}
    stale = [
        path.name for path, text in generated.items() if not path.exists() or path.read_text("utf-8") != text
    ]
    assert stale == [], "run python -m docs.generate"


def strings(value):
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings(part)
    else:
        yield str(value)


@pytest.mark.parametrize("source", [*WRITTEN, "help", *(game.key for game in GAMES)])
def test_examples_use_real_commands_and_options(server, source):
    if source in WRITTEN:
        examples = re.findall(r"`/([a-z]+)([^/`\n]*)`", (ROOT / source).read_text("utf-8"))
    else:
        manual = general_manual() if source == "help" else game_manual(source)
        text = "\n".join(strings([manual.intro, *(topic.model_dump(mode="json") for topic in manual.topics)]))
        examples = re.findall(r"(?<![\w/])/([a-z]+)([^/`\n]*)", text)
    assert examples
    for root, rest in examples:
        command = server.env.bot.tree.get_command(root)
        assert command, f"/{root}{rest}"
        for word in re.findall(r"\w+", rest)[:2]:
            if isinstance(command, app_commands.Group):
                command = command.get_command(word) or command
        options = {option.display_name for option in getattr(command, "parameters", ())}
        assert set(re.findall(r"\b([a-z_]+):(?=\S)", rest)) <= options, f"/{root}{rest}"


@pytest.mark.parametrize("start", ["Players", "GMs"])
async def test_a_short_start_works_from_top_to_bottom(server, start):
    server.dice.fallback = lambda sides: (sides + 1) // 2
    if start == "Players":
        reader = server.ann
        await server.gm("init start", game="wod")
    else:
        reader = server.gm
        await server.ann("sheet new", name="Selena", game="wod")
    [topic] = [topic for topic in general_manual().topics if topic.name == start]
    lines = [line for _, typed in topic.rows for line in re.findall(r"`(/.*?)`", typed)]
    assert len(lines) > 5
    for line in lines:
        command, options = read_command(line, server.env.bot.tree.walk_commands())
        seen = seen_in(await reader.actor.slash(reader.channel, command, **options))
        assert not seen.refused, (line, seen)


def test_links_lead_to_files():
    links = [
        (page, target)
        for page in [ROOT / "README.md", *DOCS.rglob("*.md")]
        for target in re.findall(r'(?:\]\(|src=")([^)#":]+)[)#"]', page.read_text("utf-8"))
    ]
    assert links
    assert [(page.name, target) for page, target in links if not (page.parent / target).exists()] == []


def test_the_pictures_kept_are_those_that_the_readme_shows():
    shown = re.findall(r'src="docs/images/(.*?)"', (ROOT / "README.md").read_text("utf-8"))
    assert sorted(shown) == sorted(path.name for path in (DOCS / "images").iterdir())


async def test_the_homebrew_pages_area_potion_and_creature_play(server, gm, ann):
    server.dice.fallback = lambda sides: 8
    example = re.findall(r"```toml\n(.*?)```", (DOCS / "homebrew.md").read_text("utf-8"), re.DOTALL)[2]
    await gm("homebrew import", file=("brew.toml", example.encode()))
    await ann("sheet new", name="Odo", game="dnd", traits="magic=wizard")
    await ann("money", amount="100")
    await ann("gear buy", item="troll draught")
    await gm("damage", target="Odo", amount="5", exact=True)
    await ann("gear use", item="troll draught")
    assert (server.sheet("Odo").money, server.sheet("Odo").state.lethal) == (20, 1)
    await gm("init start", game="dnd")
    await gm("init add", creature="Toll Keeper", count=2)
    await ann("init join")
    await gm("map start")
    for name, place in (("Odo", "F9"), ("Toll Keeper 1", "F3"), ("Toll Keeper 2", "F2")):
        await gm("map place", character=name, hex=place)
    await gm("init next")
    aimed = await ann("dnd cast", spell="Hailstorm", target="F5")
    assert "Toll Keeper 1" in aimed
    assert "Toll Keeper 2" not in aimed
