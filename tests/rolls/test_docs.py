"""The written pages agree with the bot."""

import re

import pytest
from discord import app_commands

from bot.games import GAMES
from bot.rules.rulebook import read_data
from docs.generate import DOCS, pages


def test_generated_pages_are_current(server):
    generated = pages(server.env.bot.tree.get_commands())
    assert sorted(path.stem for path in generated) == sorted(["commands", *(game.key for game in GAMES)])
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


@pytest.mark.parametrize(
    "source", ["gm.md", "players.md", "help.toml", *(f"{game.key}/help.toml" for game in GAMES)]
)
def test_examples_use_real_commands_and_options(server, source):
    text = (
        (DOCS / source).read_text("utf-8")
        if source.endswith(".md")
        else "\n".join(strings(read_data(source)))
    )
    tree = server.env.bot.tree
    examples = re.findall(r"(?<![\w/])/([a-z]+)([^/`\n]*)", text)
    assert examples
    for root, rest in examples:
        command = tree.get_command(root)
        assert command, f"/{root}{rest}"
        for word in re.findall(r"\w+", rest)[:2]:
            if isinstance(command, app_commands.Group):
                command = command.get_command(word) or command
        options = {option.display_name for option in getattr(command, "parameters", ())}
        assert set(re.findall(r"\b([a-z_]+):(?=\S)", rest)) <= options, f"/{root}{rest}"
