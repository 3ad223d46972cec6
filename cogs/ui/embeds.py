"""Cards as embeds. All text is escaped here, and a card too long for one message becomes several."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace

import discord

from bot.rules.cards import Card, Tone
from cogs.ui import faces, sizes
from cogs.ui.escaping import markdown, unformatted
from cogs.ui.squeezing import squeezed

_LONGEST_LINE = sizes.FIELD // 2
"""Escaping can double a line, and it must still fit a field."""
_NO_HEADING = "\u200b"
_COLOURS = {Tone.PLAIN: 0x5865F2, Tone.GOOD: 0x2E9E5B, Tone.BAD: 0xD9822B, Tone.DIRE: 0xC62828}


def embeds(card: Card) -> list[discord.Embed]:
    """One embed for each message that the card needs: nearly always one."""
    card = squeezed(card)
    if faces.emojis and len(pictured := _pages(_with_faces(card))) == 1:
        return pictured
    return _pages(card)


def _with_faces(card: Card) -> Card:
    """Only in its lines: an emoji doesn't show in an author's name."""
    sections = [each._replace(lines=list(map(faces.with_faces, each.lines))) for each in card.sections]
    return replace(card, lines=list(map(faces.with_faces, card.lines)), sections=sections)


def _pages(card: Card) -> list[discord.Embed]:
    colour = _COLOURS[card.tone]
    description, *overflow = list(_blocks(card.lines, sizes.DESCRIPTION)) or [""]
    pages = [discord.Embed(title=_heading(card.title), description=description or None, colour=colour)]
    if card.subject:
        pages[0].set_author(name=unformatted(card.subject, sizes.TITLE))
    fields = [(_NO_HEADING, block, False) for block in overflow]
    for heading, lines, narrow in card.sections:
        for index, block in enumerate(_blocks(lines, sizes.FIELD)):
            fields.append((_NO_HEADING if index else _heading(heading), block, narrow))
    used = sizes.length(f"{pages[0].title}{pages[0].author.name or ''}{description}")
    for name, value, inline in fields:
        size = sizes.length(name + value)
        if len(pages[-1].fields) == sizes.FIELDS or used + size > sizes.MESSAGE:
            pages.append(discord.Embed(colour=colour))
            used = 0
        used += size
        pages[-1].add_field(name=name, value=value, inline=inline)
    return pages


def _heading(text: str) -> str:
    return markdown(unformatted(text, sizes.TITLE // 2)) or _NO_HEADING


def _blocks(lines: Iterable[str], first_limit: int) -> Iterator[str]:
    """Lines gathered into a first block of the given size, then blocks that fit a field."""
    block, limit = "", first_limit
    for line in lines:
        for piece in textwrap.wrap(line, _LONGEST_LINE) if len(line) > _LONGEST_LINE else [line]:
            text = markdown(piece)
            if block and sizes.length(block + text) + 1 > limit:
                yield block
                block, limit = "", sizes.FIELD
            block = f"{block}\n{text}" if block else text
    if block:
        yield block
