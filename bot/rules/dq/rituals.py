"""What takes hours: investing an item, storing fatigue, and meditation."""

import re
from collections.abc import Iterable
from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.cards import Card, Tone
from bot.rules.dq import actions
from bot.rules.dq.character import MOST_DEVICES, Device, DqFigure, Invested, Trance, college, knows, rank
from bot.rules.dq.items import require_free_name, require_room
from bot.rules.dq.percentile import D10, adjustments, check
from bot.rules.dq.spells import cast_chance, find_known, iron_warning
from bot.rules.moves import Move, Table
from bot.rules.terms import nonzero, total
from bot.text import checked_name, counted, fold, plain, quoted
from bot.words.markup import bold

LONGEST_RITUAL = 10
LONGEST_MEDITATION = 24
_MOST_HOURS_COUNTED = 3


def _investment_rank(figure: DqFigure) -> int:
    held = rank(figure, "investment")
    if held is None or not college(figure):
        raise RefusalError(
            f"That takes an adept who knows the Investment ritual, and {figure} isn't one. See /xp spend."
        )
    return held


def _mentions(text: str, materials: Iterable[str]) -> bool:
    words = " ".join(re.findall(r"\w+", plain(text).lower()))
    return any(re.search(rf"\b{material}s?\b", words) for material in materials)


def _perform(table: Table[DqFigure], subject: str, hours: int, modifier: int) -> tuple[bool, Card]:
    """The Investment ritual."""
    actor = table.actor
    if not 1 <= hours <= LONGEST_RITUAL:
        raise RefusalError(f"The ritual takes from 1 to {LONGEST_RITUAL} hours, not {hours}.")
    notes = actions.take_action(table, "on a ritual")
    terms = [
        actor.trait("ma"),
        *nonzero(actor.term("rank bonus", 3 * _investment_rank(actor)), actor.term("time bonus", 3 * hours)),
        *adjustments(actor, modifier),
    ]
    margin, lines = check(table.roll_die, terms)
    title, tone = ("Success", Tone.GOOD) if margin >= 0 else ("Failure", Tone.BAD)
    return margin >= 0, Card(title, subject, [*lines, *iron_warning(actor), *notes], tone=tone)


class Invest(Move[DqFigure]):
    name: ClassVar[str] = "invest"

    item: str
    spell: str
    material: str | None = None
    hours: int = LONGEST_RITUAL
    modifier: int = 0

    def play(self, table: Table[DqFigure]) -> Card:
        actor, name = table.actor, checked_name(self.item)
        held, spell = _investment_rank(actor), find_known(actor, self.spell)
        if not spell.fatigue:
            raise RefusalError(f"Only a spell can be invested, and {spell.label} is a {spell.kind}.")
        if not _mentions(self.material or name, actor.book.materials.precious):
            raise RefusalError(
                f"Only precious metals and gems take an investment, and {quoted(self.material or name)} "
                "names neither. Give its material, such as gold, silver or gem."
            )
        if len(actor.state.made) >= held:
            raise RefusalError(
                f"At rank {held}, {actor} can have {counted(held, 'invested item')} in existence, lost "
                "and given ones included. Use one up or destroy it first: /dq item list."
            )
        require_room(actor)
        require_free_name(actor, name)
        passed, card = _perform(table, f"{actor} invests {name}", self.hours, self.modifier)
        if passed:
            chance = total(cast_chance(actor, spell))
            actor.state.made.append(
                Invested(
                    name=name, spell=spell.name, rank=actor.rating(spell.key), chance=chance, charges=held
                )
            )
            card.lines.append(actor.private(f"{name} holds {counted(held, 'charge')} of {spell.name}."))
        return card


class Store(Move[DqFigure]):
    name: ClassVar[str] = "store"

    item: str
    material: str | None = None
    hours: int = LONGEST_RITUAL
    modifier: int = 0

    def play(self, table: Table[DqFigure]) -> Card:
        actor, name = table.actor, checked_name(self.item)
        if not knows(actor, "Fatigue Storage"):
            raise RefusalError(
                f"{actor} hasn't learned Fatigue Storage. With Investment at rank 8, "
                "buy it for 500 XP: /xp spend Fatigue Storage."
            )
        self._require_wood(actor, name)
        devices = actor.state.devices
        others = [device for device in devices if fold(device.name) != fold(name)]
        if len(others) == len(devices):
            require_free_name(actor, name)
        if len(others) >= MOST_DEVICES:
            raise RefusalError(
                f"A sheet holds at most {MOST_DEVICES} storage devices. Refill or destroy one."
            )
        passed, card = _perform(table, f"{actor} stores fatigue in {name}", self.hours, self.modifier)
        if passed:
            held, half = _investment_rank(actor), actor.rating("ft") // 2
            actor.state.devices = [*others, Device(name=name, fatigue=held + half)]
            card.lines.append(
                actor.private(f"{name} holds {bold(f'{held + half} FT')} = rank {held}, half of FT {half}")
            )
        return card

    def _require_wood(self, actor: DqFigure, name: str) -> None:
        """An object whose name gives no material is taken to be wooden."""
        materials = actor.book.materials
        if _mentions(self.material or name, materials.wooden):
            return
        if self.material or _mentions(name, (*materials.precious, *materials.common)):
            raise RefusalError(
                f"Only a wooden object stores fatigue, which {quoted(self.material or name)} doesn't seem "
                "to be. If it is, give the material as wood."
            )


class Meditate(Move[DqFigure]):
    name: ClassVar[str] = "meditate"

    hours: int

    def play(self, table: Table[DqFigure]) -> Card:
        actor = table.actor
        if not 0 <= self.hours <= LONGEST_MEDITATION:
            raise RefusalError(f"Meditate for 1 to {LONGEST_MEDITATION} hours, or give 0 to end its effect.")
        if not self.hours:
            actor.state.trance = None
            return Card("The meditation wears off", str(actor))
        held = rank(actor, "meditation")
        if college(actor):
            raise RefusalError(f"Meditation is for those without a college of magic, and {actor} has one.")
        if held is None:
            raise RefusalError(
                f"{actor} hasn't learned Meditation. With two weapons at rank 4: /xp spend Meditation."
            )
        notes = actions.take_action(table, "meditating")
        die, hours = table.roll_die(D10), min(self.hours, _MOST_HOURS_COUNTED)
        trance = Trance(perception=hours, hours=(die + held) * hours)
        actor.state.trance = trance
        lasts = f"Lasts {bold(counted(trance.hours, 'hour'))} = (🎲 {die} + rank {held}) × {hours}"
        subject = f"{actor} meditates for {counted(self.hours, 'hour')}"
        return Card(f"+{trance.perception} PC", subject, [actor.private(lasts), *notes], tone=Tone.GOOD)
