"""Writes the pages that have another source: `python -m docs.generate`.

commands.md comes from the command tree, and rules/<game>.md from the text that /help shows.
"""

import asyncio
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from discord import AppCommandType, app_commands

from bot.client import create_bot
from bot.games import GAMES
from bot.rules.manual import Manual, game_manual, paragraphs

DOCS = Path(__file__).parent
Leaf = app_commands.Command[Any, ..., Any]
Command = Leaf | app_commands.Group

_MARKDOWN = re.compile(r"[\\*_`|<\[]")
_COMMANDS_INTRO = """\
`<option>` is required and `[option]` is optional. Names have autocomplete, and typed text works without it.
A command marked *anywhere* also works in DMs and as a personal app, as long as it needs no sheet."""


def pages(commands: Iterable[Command]) -> dict[Path, str]:
    written = {DOCS / "commands.md": _page("the command tree", _commands(commands))}
    for game in GAMES:
        if manual := game_manual(game.key):
            written[DOCS / "rules" / f"{game.key}.md"] = _page(f"data/{game.key}/help.toml", _rules(manual))
    return written


def _page(source: str, blocks: Iterable[str]) -> str:
    notice = f"<!-- Written by `python -m docs.generate` from {source}. Edit that, not this page. -->"
    return "\n\n".join([notice, *blocks]) + "\n"


def _rules(manual: Manual) -> Iterator[str]:
    yield f"# {_text(manual.title)}"
    yield from map(_text, paragraphs(manual.intro))
    yield " · ".join(_link(topic.name) for topic in manual.topics)
    for topic in manual.topics:
        yield f"## {_text(topic.name)}"
        yield from map(_text, paragraphs(topic.text))
        if topic.rows:
            yield _table(map(_text, topic.columns), [list(map(_text, row)) for row in topic.rows])


def _commands(commands: Iterable[Command]) -> Iterator[str]:
    roots = sorted(commands, key=lambda command: command.name)
    yield from ("# Commands", _COMMANDS_INTRO)
    yield _table(
        ("Command", "For", "Where"),
        [(_link(f"/{root.name}"), _text(root.description), _where(root)) for root in roots],
    )
    for root in roots:
        yield f"## /{root.name}"
        for command in root.walk_commands() if isinstance(root, app_commands.Group) else [root]:
            if isinstance(command, app_commands.Command):
                yield from _command(command)


def _command(command: Leaf) -> Iterator[str]:
    options = command.parameters
    usage = (f" <{each.display_name}>" if each.required else f" [{each.display_name}]" for each in options)
    yield f"### `/{command.qualified_name}{''.join(usage)}`"
    yield f"{_text(command.description)}."
    if options:
        rows = [(f"`{each.display_name}`", _takes(each), _text(each.description)) for each in options]
        yield _table(("Option", "Takes", "Meaning"), rows)


def _takes(option: app_commands.Parameter) -> str:
    if option.choices:
        return ", ".join(f"`{choice.name}`" for choice in option.choices)
    kind = option.type.name
    if kind == "integer" and option.min_value is not None and option.max_value is not None:
        return f"{option.min_value:,} to {option.max_value:,}".replace("-", "−")
    plain = {"string": "text", "boolean": "yes or no", "mentionable": "person or role", "user": "person"}
    return plain.get(kind, kind)


def _where(root: Command) -> str:
    return "*anywhere*" if root.allowed_installs and root.allowed_installs.user else "servers"


def _table(columns: Iterable[str], rows: Iterable[Sequence[str]]) -> str:
    heading = list(columns)
    return "\n".join(f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows))


def _link(heading: str) -> str:
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[{_text(heading)}](#{anchor})"


def _text(plain: object) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", str(plain))


async def main() -> None:
    # The database is never opened.
    bot = create_bot(Path("unused"))
    await bot.load_cogs()
    commands = bot.tree.get_commands(type=AppCommandType.chat_input)
    for path, text in pages(commands).items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
        print(f"Wrote {path}")


if __name__ == "__main__":
    asyncio.run(main())
