"""Cards as embeds. All text is escaped here, and a card too long for one message becomes several."""

import re
import textwrap
from collections.abc import Iterable, Iterator

import discord

from bot.rules.cards import Card, Tone
from bot.rules.secrets import concealed
from bot.text import shorten
from bot.words import markup

_TITLE, _DESCRIPTION, _FIELD, _FIELDS, _MESSAGE = 256, 4096, 1024, 25, 6000
_LONGEST_LINE = _FIELD // 2
"""Escaping can double a line, and it must still fit a field."""
_NO_HEADING = "\u200b"
_COLOURS = {Tone.PLAIN: 0x5865F2, Tone.GOOD: 0x2E9E5B, Tone.BAD: 0xD9822B, Tone.DIRE: 0xC62828}

# By character, because discord.py's escape_markdown lets links, headings and timestamps through.
_MEANINGFUL = re.compile(
    rf"""[\\*_~|`<] | \](?=\() | :(?=/) | (?<!{markup.MENTION_START})@ | ^[-+#>]""", re.VERBOSE | re.MULTILINE
)
_LIST_NUMBER = re.compile(r"^(\d+)\.(?= )")
_INVITE = re.compile(r"(?<=discord)\.(?=gg|com|new|gift)|(?<=www)\.", re.IGNORECASE)
_MARKUP = str.maketrans(
    {markup.BOLD: "**", markup.STRIKE: "~~", markup.MENTION_START: "<", markup.MENTION_END: ">"}
)
_NO_MARKUP = str.maketrans("", "", markup.BOLD + markup.STRIKE + markup.MENTION_START + markup.MENTION_END)


def markdown(text: str) -> str:
    """One line, in which only the card's own markup has any effect."""
    escaped = _MEANINGFUL.sub(r"\\\g<0>", text.strip())
    if "." in escaped:
        escaped = _INVITE.sub(r"\\.", _LIST_NUMBER.sub(r"\1\\.", escaped))
    return escaped.translate(_MARKUP)


def unformatted(text: str, limit: int) -> str:
    """For the places where Discord applies no Markdown: labels, authors, choices."""
    return shorten(concealed(text).translate(_NO_MARKUP), limit)


def embeds(card: Card) -> list[discord.Embed]:
    """One embed for each message that the card needs: nearly always one."""
    colour = _COLOURS[card.tone]
    description, *overflow = list(_blocks(card.lines, _DESCRIPTION)) or [""]
    pages = [discord.Embed(title=_heading(card.title), description=description or None, colour=colour)]
    if card.subject:
        pages[0].set_author(name=unformatted(card.subject, _TITLE))
    fields = [(_NO_HEADING, block, False) for block in overflow]
    for heading, lines, narrow in card.sections:
        for index, block in enumerate(_blocks(lines, _FIELD)):
            fields.append((_NO_HEADING if index else _heading(heading), block, narrow))
    for name, value, inline in fields:
        if len(pages[-1].fields) == _FIELDS or len(pages[-1]) + len(name) + len(value) > _MESSAGE:
            pages.append(discord.Embed(colour=colour))
        pages[-1].add_field(name=name, value=value, inline=inline)
    return pages


def _heading(text: str) -> str:
    return markdown(unformatted(text, _TITLE // 2)) or _NO_HEADING


def _blocks(lines: Iterable[str], first_limit: int) -> Iterator[str]:
    """Lines gathered into a first block of the given size, then blocks that fit a field."""
    block, limit = "", first_limit
    for line in lines:
        for piece in textwrap.wrap(line, _LONGEST_LINE) if len(line) > _LONGEST_LINE else [line]:
            text = markdown(piece)
            if block and len(block) + 1 + len(text) > limit:
                yield block
                block, limit = "", _FIELD
            block = f"{block}\n{text}" if block else text
    if block:
        yield block
