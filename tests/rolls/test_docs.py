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
