"""What takes hours: investing an item, storing fatigue, and meditation."""

from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.dq import actions, facts, magic_facts
from bot.rules.dq.character import DqFigure, college, knows, rank, rating, stat_terms
from bot.rules.dq.items import require_free_name, require_room
from bot.rules.dq.percentile import D10, adjustments, require_modifier, roll_under
from bot.rules.dq.spells import cast_chance, find_known, iron_warning, mentions
from bot.rules.dq.state import MOST_DEVICES, Device, Invested, Trance
from bot.rules.facts import Facts, Yielding
from bot.rules.moves import Move, Table
from bot.rules.terms import nonzero, total
from bot.text import checked_name, counted, fold, quoted

LONGEST_RITUAL = 10
LONGEST_MEDITATION = 24
_MOST_HOURS_COUNTED = 3


def _investment_rank(figure: DqFigure) -> int:
    actions.require_memory(figure)
    held = rank(figure, "investment")
    if held is None or not college(figure):
        raise RefusalError(
            f"That takes an adept who knows the Investment ritual, and {figure} isn't one. See /xp spend."
        )
    return held


def _require_ritual(table: Table[DqFigure], hours: int, modifier: int) -> None:
    if not 1 <= hours <= LONGEST_RITUAL:
        raise RefusalError(f"The ritual takes from 1 to {LONGEST_RITUAL} hours, not {hours}.")
    actions.require_action(table)
    _investment_rank(table.actor)
    require_modifier(modifier)


def _perform(table: Table[DqFigure], hours: int, modifier: int) -> Yielding[bool]:
    """The Investment ritual."""
    actor = table.actor
    terms = [
        *stat_terms(actor, "ma"),
        *nonzero(actor.term("rank bonus", 3 * _investment_rank(actor)), actor.term("time bonus", 3 * hours)),
        *adjustments(actor, modifier),
    ]
    passed = yield from roll_under(table.roll_die, facts.Chance(actor.who, "check", terms))
    yield from iron_warning(actor)
    yield from actions.take_action(table, "ritual")
    return passed


class Invest(Move[DqFigure]):
    name: ClassVar[str] = "invest"

    item: str
    spell: str
    material: str | None = None
    hours: int = LONGEST_RITUAL
    modifier: int = 0

    def check(self, table: Table[DqFigure]) -> None:
        actor, name = table.actor, checked_name(self.item)
        held, spell = _investment_rank(actor), find_known(actor, self.spell)
        if not spell.is_spell:
            raise RefusalError(f"Only a spell can be invested, and {spell.label} is a {spell.kind}.")
        if not mentions(self.material or name, actor.book.materials.precious):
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
        _require_ritual(table, self.hours, self.modifier)

    def play(self, table: Table[DqFigure]) -> Facts:
        actor, name = table.actor, checked_name(self.item)
        yield magic_facts.BeginsRitual(actor.who, "invest", name)
        if not (yield from _perform(table, self.hours, self.modifier)):
            return
        spell, charges = find_known(actor, self.spell), _investment_rank(actor)
        chance = total(cast_chance(actor, spell))
        actor.state.made.append(
            Invested(
                name=name,
                spell=spell.name,
                college=spell.college,
                rank=rating(actor, spell.key),
                chance=chance,
                charges=charges,
            )
        )
        yield magic_facts.ItemInvested(actor.who, name, spell.name, charges)


def _devices_but(figure: DqFigure, name: str) -> list[Device]:
    return [device for device in figure.state.devices if fold(device.name) != fold(name)]


class Store(Move[DqFigure]):
    name: ClassVar[str] = "store"

    item: str
    material: str | None = None
    hours: int = LONGEST_RITUAL
    modifier: int = 0

    def check(self, table: Table[DqFigure]) -> None:
        actor, name = table.actor, checked_name(self.item)
        if not knows(actor, "Fatigue Storage"):
            raise RefusalError(
                f"{actor} hasn't learned Fatigue Storage. With Investment at rank 8, "
                "buy it for 500 XP: /xp spend Fatigue Storage."
            )
        self._require_wood(actor, name)
        others = _devices_but(actor, name)
        if len(others) == len(actor.state.devices):
            require_free_name(actor, name)
        if len(others) >= MOST_DEVICES:
            raise RefusalError(
                f"A sheet holds at most {MOST_DEVICES} storage devices. Refill or destroy one."
            )
        _require_ritual(table, self.hours, self.modifier)

    def play(self, table: Table[DqFigure]) -> Facts:
        actor, name = table.actor, checked_name(self.item)
        yield magic_facts.BeginsRitual(actor.who, "store", name)
        if (yield from _perform(table, self.hours, self.modifier)):
            held, half = _investment_rank(actor), rating(actor, "ft") // 2
            actor.state.devices = [*_devices_but(actor, name), Device(name=name, fatigue=held + half)]
            yield magic_facts.FatigueStored(actor.who, name, held, half)

    def _require_wood(self, actor: DqFigure, name: str) -> None:
        """An object whose name gives no material is taken to be wooden."""
        materials = actor.book.materials
        if mentions(self.material or name, materials.wooden):
            return
        if self.material or mentions(name, (*materials.precious, *materials.common)):
            raise RefusalError(
                f"Only a wooden object stores fatigue, which {quoted(self.material or name)} doesn't seem "
                "to be. If it is, give the material as wood."
            )


class Meditate(Move[DqFigure]):
    name: ClassVar[str] = "meditate"

    hours: int

    def check(self, table: Table[DqFigure]) -> None:
        actor = table.actor
        if not 0 <= self.hours <= LONGEST_MEDITATION:
            raise RefusalError(f"Meditate for 1 to {LONGEST_MEDITATION} hours, or give 0 to end its effect.")
        if not self.hours:
            return
        if college(actor):
            raise RefusalError(f"Meditation is for those without a college of magic, and {actor} has one.")
        if rank(actor, "meditation") is None:
            raise RefusalError(
                f"{actor} hasn't learned Meditation. With two weapons at rank 4: /xp spend Meditation."
            )
        actions.require_action(table)

    def play(self, table: Table[DqFigure]) -> Facts:
        actor = table.actor
        if not self.hours:
            actor.state.trance = None
            yield facts.EndedTrance(actor.who)
            return
        yield from actions.take_action(table, "meditate")
        die, held, hours = (
            table.roll_die(D10),
            rating(actor, "meditation"),
            min(self.hours, _MOST_HOURS_COUNTED),
        )
        trance = actor.state.trance = Trance(perception=hours, hours=(die + held) * hours)
        yield facts.Meditated(actor.who, self.hours, trance.perception)
        yield facts.TranceLasts(actor.who, trance.hours, die, held, hours)
