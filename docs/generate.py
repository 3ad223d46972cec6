"""Writes the pages that have another source: `python -m docs.generate`.

commands.md comes from the command tree; players.md, gm.md and rules/<game>.md from the text that /help shows.
"""

import asyncio
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from discord import AppCommandType, app_commands

from bot import limits
from bot.client import create_bot
from bot.games import GAMES
from bot.text import listed
from bot.words.manual import MARKED, Manual, Topic, game_manual, general_manual, paragraphs

DOCS = Path(__file__).parent
Leaf = app_commands.Command[Any, ..., Any]
Command = Leaf | app_commands.Group

_MARKDOWN = re.compile(rf"{MARKED.pattern}|(?P<stray>[\\*_`|<\[])")
_SHARED_BY_ALL, _SHARED_IN_A_GROUP = 3, 2
"""An option is described once if this many top-level commands have it, or this many of one group."""
_WORDS_OF_A_LABEL = 3
"""A description as short as “The new name” says no more than its option's name."""
_COMMANDS_INTRO = f"""\
`<option>` is required and `[option]` is optional. Names have autocomplete, but can be typed without it.
No number can be over {limits.NUMBER:,}.
A command marked *anywhere* also works in DMs and as a personal app, as long as it needs no sheet.
An option that many commands have is described once, here or under their heading."""


class Guide(NamedTuple):
    """Holds the general topics of /help from its `start` up to the next guide's."""

    file: str
    title: str
    start: str


class Option(NamedTuple):
    name: str
    takes: str
    meaning: str

    def __str__(self) -> str:
        takes = f" ({self.takes})" if self.takes else ""
        return f"`{self.name}`{takes}: {self.meaning}"

    @property
    def says_something(self) -> bool:
        return bool(self.takes) or ":" in self.meaning or len(self.meaning.split()) > _WORDS_OF_A_LABEL


GUIDES = (Guide("players.md", "Playing", "Players"), Guide("gm.md", "Running a game", "GMs"))


def pages(commands: Iterable[Command]) -> dict[Path, str]:
    written = {DOCS / "commands.md": _page("the command tree", _commands(commands))}
    further = {guide.file: guide.title for guide in GUIDES} | {"commands.md": "Commands"}
    for game in GAMES:
        if manual := game_manual(game.key):
            file = f"rules/{game.key}.md"
            written[DOCS / file] = _page(f"data/{game.key}/help.toml", _rules(manual))
            further[file] = manual.title
    topics = list(general_manual().topics)
    starts = [[topic.name for topic in topics].index(guide.start) for guide in GUIDES]
    for guide, start, end in zip(GUIDES, starts, [*starts[1:], len(topics)], strict=True):
        written[DOCS / guide.file] = _page("data/help/", _guide(guide, topics[start:end], further))
    return written


def _page(source: str, blocks: Iterable[str]) -> str:
    notice = f"<!-- Written by `python -m docs.generate` from {source}. Edit that, not this page. -->"
    return "\n\n".join([notice, *blocks]) + "\n"


def _guide(guide: Guide, topics: Sequence[Topic], further: dict[str, str]) -> Iterator[str]:
    start, *rest = topics
    yield f"# {guide.title}"
    yield from _body(start)
    yield from _sections(rest)
    links = [f"[{title}]({file})" for file, title in further.items() if file != guide.file]
    yield f"`/help` has all of this inside Discord. See also {listed(links, 'and')}."


def _rules(manual: Manual) -> Iterator[str]:
    yield f"# {_text(manual.title)}"
    yield from map(_text, paragraphs(manual.intro))
    yield from _sections(list(manual.topics))


def _sections(topics: Sequence[Topic]) -> Iterator[str]:
    yield " · ".join(_link(topic.name) for topic in topics)
    for topic in topics:
        yield f"## {_text(topic.name)}"
        yield from _body(topic)


def _body(topic: Topic) -> Iterator[str]:
    yield from map(_text, paragraphs(topic.text))
    if topic.rows:
        yield _table(map(_text, topic.columns), [list(map(_text, row)) for row in topic.rows])


def _commands(commands: Iterable[Command]) -> Iterator[str]:
    roots = sorted(commands, key=lambda command: command.name)
    in_use = {root.name: [option for leaf in _leaves(root) for option in _options(leaf)] for root in roots}
    everywhere = _shared(
        (each for options in in_use.values() for each in dict.fromkeys(options)), _SHARED_BY_ALL
    )
    yield from ("# Commands", _COMMANDS_INTRO, _listing(sorted(everywhere.values())))
    yield " · ".join(_link(f"/{root.name}") for root in roots)
    for root in roots:
        yield f"## /{root.name}"
        about = [f"{_text(root.description)}."] if isinstance(root, app_commands.Group) else []
        if root.allowed_installs and root.allowed_installs.user:
            about.append("Works *anywhere*.")
        if about:
            yield " ".join(about)
        shared = _shared(in_use[root.name], _SHARED_IN_A_GROUP)
        yield "\n".join(line for leaf in _leaves(root) for line in _command(leaf, everywhere | shared))
        if own := sorted(set(shared.values()) - set(everywhere.values())):
            yield from ("Shared options:", _listing(own))


def _shared(uses: Iterable[Option], least: int) -> dict[str, Option]:
    """By name, the commonest meaning of each option that has it often enough."""
    shared: dict[str, Option] = {}
    for option, count in Counter(uses).most_common():
        if count >= least:
            shared.setdefault(option.name, option)
    return shared


def _listing(options: Iterable[Option]) -> str:
    return "\n".join(f"- {option}" for option in options)


def _leaves(root: Command) -> list[Leaf]:
    below = root.walk_commands() if isinstance(root, app_commands.Group) else [root]
    return [command for command in below if isinstance(command, app_commands.Command)]


def _command(command: Leaf, shared: dict[str, Option]) -> Iterator[str]:
    usage = "".join(
        f" <{each.display_name}>" if each.required else f" [{each.display_name}]"
        for each in command.parameters
    )
    yield f"- **`/{command.qualified_name}{usage}`** {_text(command.description)}."
    yield from (f"  - {option}" for option in _options(command) if option != shared.get(option.name))


def _options(command: Leaf) -> list[Option]:
    options = (
        Option(each.display_name, _takes(each), _text(each.description)) for each in command.parameters
    )
    return [option for option in options if option.says_something]


def _takes(option: app_commands.Parameter) -> str:
    if option.choices:
        return ", ".join(f"`{choice.name}`" for choice in option.choices)
    kind = option.type.name
    if kind == "integer" and option.min_value is not None and option.max_value not in (None, limits.NUMBER):
        return f"{option.min_value:,} to {option.max_value:,}".replace("-", "−")
    # The description of any other kind says what it takes.
    return "yes/no" if kind == "boolean" else ""


def _table(columns: Iterable[str], rows: Iterable[Sequence[str]]) -> str:
    heading = list(columns)
    return "\n".join(f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows))


def _link(heading: str) -> str:
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[{_text(heading)}](#{anchor})"


def _text(source: object) -> str:
    """A manual's own markup is Markdown already. All else is escaped."""
    return _MARKDOWN.sub(lambda found: f"\\{found[0]}" if found["stray"] else found[0], str(source))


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
