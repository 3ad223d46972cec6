"""d10s as pictures: the application's emojis, which the bot uploads itself, and putting them in a line."""

import asyncio
import logging
import re

import discord

from bot.dice.pools import SIDES
from bot.dice.source import Die
from bot.words import markup
from cogs.ui import codes

log = logging.getLogger(__name__)

_VERSION = 1
"""Raise it when the drawing changes: an emoji's picture can't be replaced."""
FACES = [
    die
    for value in range(1, SIDES + 1)
    for die in (Die(value), Die(value, hit=True), Die(value, dropped=True))
]
_MOST_FACES = 30
"""Of one roll. More are easier to read as digits."""
_D10S = re.compile(f"{markup.D10S}(.*?){markup.D10S}")
_DIE = re.compile(rf"([{markup.BOLD}{markup.STRIKE}]?)(\d+)\1")
_ONLY_FOR_DIGITS = str.maketrans("", "", "🎲[],")

emojis: dict[Die, discord.Emoji] = {}
"""Empty until `install` has them all. A process serves one application."""


def name_of(die: Die) -> str:
    return f"d10v{_VERSION}{'hit' if die.hit else 'out' if die.dropped else 'die'}{die.value}"


def drawn(die: Die) -> bytes:
    from bot.pictures.dice import face  # noqa: PLC0415 (only a first start needs Pillow)

    return face(die)


async def install(client: discord.Client) -> None:
    """Find the emojis, and upload any that are missing. The first failure ends it until the next start."""
    try:
        found = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        for die in FACES:
            if (name := name_of(die)) not in found:
                image = await asyncio.to_thread(drawn, die)
                found[name] = await client.create_application_emoji(name=name, image=image)
    except codes.FAILURES as error:
        log.warning("Dice show as digits until the next start. Discord didn't take their faces: %s", error)
    else:
        emojis.update({die: found[name_of(die)] for die in FACES})


async def pictures() -> dict[str, tuple[str, bytes]]:
    """Each emoji's file name and bytes by its id, for a preview that can't fetch them."""
    return {
        str(emoji.id): (f"{emoji.name}.png", await asyncio.to_thread(drawn, die))
        for die, emoji in emojis.items()
    }


def with_faces(line: str) -> str:
    return _D10S.sub(_faces, line)


def _faces(roll: re.Match[str]) -> str:
    dice = list(map(_die, _DIE.finditer(roll[1])))
    if not 0 < len(dice) <= _MOST_FACES or not all(die in emojis for die in dice):
        return roll[0]
    return _DIE.sub(lambda digits: _shown(emojis[_die(digits)]), roll[1].translate(_ONLY_FOR_DIGITS).strip())


def _die(digits: re.Match[str]) -> Die:
    return Die(int(digits[2]), hit=digits[1] == markup.BOLD, dropped=digits[1] == markup.STRIKE)


def _shown(emoji: discord.Emoji) -> str:
    return f"{markup.MENTION_START}:{emoji.name}:{emoji.id}{markup.MENTION_END}"
