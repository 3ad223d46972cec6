"""`/help`: the start, a page for each game, and one for each topic."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from bot import limits
from bot.play import finding
from bot.play.replies import Button, Call, Menu, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, Section
from bot.rules.names import Named, unknown
from bot.text import fold, quoted, shorten
from bot.words.entries import entry_lines
from bot.words.manual import Manual, Topic, game_manual, general_manual, paragraphs, unmarked
from bot.words.markup import bold

VERB = "help"
_GAP = "\u200b"
"""A line that looks blank. A truly blank one would be dropped."""
_TABLE = " (table)"
_ORIGIN = "From"
_NOT_LOOKED_UP = ("details", "creatures")
"""Creatures are for the GM's eyes, in `/bestiary`."""


class HelpPage(NamedTuple):
    game: str
    """Empty for what all games share."""
    manual: Manual
    topic: Topic | None = None
    """None for the manual's front page."""
    entries: Sequence[tuple[str, Named]] = ()
    """What the game's tables hold under that name, each after its table, if that is what the page shows."""

    @property
    def label(self) -> str:
        """What autocomplete offers and a menu sends back. It names this page alone."""
        name = self.topic.name if self.topic else self.manual.title
        return f"{self.game}: {name}" if self.game else name

    @property
    def names(self) -> list[str]:
        return [self.topic.name, *self.topic.aliases] if self.topic else [self.game, self.manual.title]

    @property
    def words(self) -> str:
        if self.topic is None:
            return unmarked(self.manual.intro)
        return " ".join(map(unmarked, [self.topic.text, *(cell for row in self.topic.rows for cell in row)]))


async def show(scene: Scene, typed: str | None) -> Reply:
    pages = _pages(scene)
    found = (
        _search(scene, [*pages, *_entry_pages(scene, pages, typed)], typed)
        if typed and fold(typed)
        else pages[:1]
    )
    if not found:
        names = (name for page in pages for name in page.names if name)
        raise unknown(typed or "", "help topic", names, "See /help for the list.")
    if len(found) > 1:
        card = Card("Which page?", lines=[f"More than one speaks of {quoted(typed or '')}."])
        return Reply(card, "me", [*_menus(scene, found)])
    [page] = found
    siblings = [each for each in pages if each.game == page.game and each.topic]
    fronts = [
        Button(each.manual.title if each.game else "Start", Call(VERB, ("", each.game)))
        for each in pages
        if each.topic is None
    ]
    return Reply(_card(page), "me", [*_menus(scene, siblings), *fronts])


async def turn_to(scene: Scene, _menu: str, label: str) -> Reply:
    reply = await show(scene, label)
    reply.in_place = True
    return reply


def labels(scene: Scene, typed: str) -> list[str]:
    pages, at_hand = _pages(scene), _game_at_hand(scene)
    pages = sorted(
        [*pages, *_entry_pages(scene, pages, typed)],
        key=lambda page: (bool(page.entries), page.topic is not None, page.game != at_hand),
    )
    return [page.label for tier in _tiers(typed) for page in pages if tier(page)]


def _pages(scene: Scene) -> list[HelpPage]:
    manuals = {"": general_manual(), **{key: game_manual(key) for key in scene.games}}
    return [
        HelpPage(key, manual, topic)
        for key, manual in manuals.items()
        if manual
        for topic in (None, *manual.topics)
    ]


def _entry_pages(scene: Scene, pages: list[HelpPage], typed: str) -> Iterator[HelpPage]:
    """One for each name in the games' tables, homebrew included, that holds what was typed."""
    for front in (page for page in pages if page.game and page.topic is None):
        wanted = fold(typed).removeprefix(f"{front.game}:").removeprefix(front.game) or fold(typed)
        wanted = wanted.removesuffix(fold(_TABLE))
        book, found = scene.games[front.game].book, dict[str, list[tuple[str, Named]]]()
        for table, entries in book.tables.items() if wanted else ():
            for entry in entries if table not in _NOT_LOOKED_UP else ():
                if any(wanted in fold(name) for name in (entry.name, *entry.aliases)):
                    found.setdefault(fold(entry.name), []).append((table, entry))
        for namesakes in found.values():
            first = namesakes[0][1]
            is_topic = front.manual.topics.get(first.name) is not None
            name = f"{shorten(first.name, limits.NAME - len(_TABLE))}{_TABLE}" if is_topic else first.name
            yield front._replace(topic=Topic(name=name, aliases=first.aliases), entries=namesakes)


def _search(scene: Scene, pages: list[HelpPage], typed: str) -> list[HelpPage]:
    """The pages that fit best. Another game's rule comes last, unless that game was named."""
    at_hand = _game_at_hand(scene)
    near = [
        page
        for page in pages
        if not (at_hand and page.topic) or page.game == at_hand or fold(typed).startswith(page.game)
    ]
    for shelf, tier in product((near, pages), _tiers(typed)):
        if found := [page for page in shelf if tier(page)]:
            found = [page for page in found if not page.entries] or found
            return [page for page in found if page.game == at_hand] or found
    return []


def _tiers(typed: str) -> list[Callable[[HelpPage], bool]]:
    """Tests of a page, from the strictest. A game's key may go first, as in a label."""

    def key(text: str) -> str:
        return fold(text).replace(":", "").lstrip("/")

    def rest(page: HelpPage) -> str:
        return key(typed).removeprefix(page.game) or key(typed)

    return [
        lambda page: key(page.label) == key(typed),
        lambda page: rest(page) in map(key, page.names),
        lambda page: any(key(name).startswith(rest(page)) for name in (*page.names, page.label)),
        lambda page: any(rest(page) in key(name) for name in page.names),
        lambda page: rest(page) in key(page.words),
    ]


def _game_at_hand(scene: Scene) -> str | None:
    played = finding.default_character(scene, None)
    return scene.local_game or (played.game if played else None)


def _menus(scene: Scene, pages: Sequence[HelpPage]) -> Iterator[Menu]:
    most = scene.caller.room.choices
    # The last row is for buttons.
    for start in range(0, len(pages), most)[: scene.caller.room.rows - 1]:
        options = [(page.label, page.label) for page in pages[start : start + most]]
        yield Menu("More topics" if start else "Choose a topic", Call(VERB, (start,)), options)


def _card(page: HelpPage) -> Card:
    topic = page.topic
    if topic and page.entries:
        sections = [
            Section(table.replace("_", " ").capitalize(), list(entry_lines(entry)))
            for table, entry in page.entries
        ]
        return Card(topic.name, page.manual.title, sections=sections)
    blocks = [[unmarked(text, bold)] for text in paragraphs(topic.text if topic else page.manual.intro)]
    if topic and topic.rows:
        blocks.append([_row(topic.columns, row) for row in topic.rows])
    lines = [line for block in blocks for line in (_GAP, *block)][1:]
    return Card(topic.name, page.manual.title, lines) if topic else Card(page.manual.title, lines=lines)


def _row(columns: Sequence[str], row: Sequence[object]) -> str:
    """A phone has no room for a table, so a row is a line, with its columns named if there are several."""
    cells = dict(zip(columns, map(unmarked, row), strict=True))
    origin = cells.pop(_ORIGIN, "")
    (_, first), *rest = cells.items()
    if len(rest) == 1:
        line = f"{bold(first)}: {rest[0][1]}"
    else:
        line = " · ".join([bold(first), *(f"{column}: {cell}" for column, cell in rest if cell)])
    return f"{line} ({origin})" if origin else line
