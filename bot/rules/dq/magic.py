"""`/dq cast`: a spell, and the fatigue that goes into it."""

from collections.abc import Iterable
from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.dq import actions, facts
from bot.rules.dq.casting import Casting
from bot.rules.dq.character import DqFigure, knows
from bot.rules.dq.percentile import adjustments, require_modifier
from bot.rules.dq.spells import cast_chance, find_known, iron_warning, known_spells
from bot.rules.dq.tables import College, Spell
from bot.rules.facts import Facts
from bot.rules.facts.shared import Spent
from bot.rules.moves import Move, Odds, Role, Table
from bot.rules.terms import nonzero

_BONUS_FOR_EACH_FT = 5


def fatigue_limit(figure: DqFigure) -> int:
    """The most of its own FT that it can put into one spell."""
    known = figure.book.college(figure.sheet.details.get("college", ""))
    return figure.rating("en") // (known or College(name="unlisted")).fatigue_divisor


def _stored(figure: DqFigure) -> int:
    return sum(device.fatigue for device in figure.state.devices)


class Cast(Move[DqFigure]):
    name: ClassVar[str] = "cast"
    role: ClassVar[Role] = Role.CAST
    text_option: ClassVar[str | None] = "spell"

    spell: str = ""
    extra_fatigue: int = 0
    from_storage: int = 0
    damage: str | None = None
    resist: bool = False
    modifier: int = 0

    @property
    def belongs_on_own_turn(self) -> bool:
        return True

    @classmethod
    def texts(cls, figure: DqFigure) -> Iterable[str]:
        return [spell.label for spell in known_spells(figure)]

    def check(self, table: Table[DqFigure]) -> None:
        spell = find_known(table.actor, self.spell)
        actions.require_action(table)
        self._casting(table, spell)

    def play(self, table: Table[DqFigure]) -> Facts:
        actor = table.actor
        spell = find_known(actor, self.spell)
        casting = self._casting(table, spell)
        harm = yield from casting.roll()
        yield from self._pay(actor, spell)
        yield from iron_warning(actor)
        yield from actions.take_action(table, "cast")
        yield from casting.land(harm)

    def odds(self, table: Table[DqFigure]) -> Odds:
        return self._casting(table, find_known(table.actor, self.spell)).odds()

    def _casting(self, table: Table[DqFigure], spell: Spell) -> Casting:
        actor = table.actor
        self._check_fatigue(actor, spell)
        require_modifier(self.modifier)
        stored = self.from_storage - self._shortfall(actor, spell)
        terms = [
            *cast_chance(actor, spell),
            *nonzero(
                actor.term("extra FT", _BONUS_FOR_EACH_FT * self.extra_fatigue),
                actor.term("stored FT", _BONUS_FOR_EACH_FT * stored),
            ),
            *adjustments(actor, self.modifier),
        ]
        opening = facts.Casts(actor.who, spell.label, table.target.who if table.maybe_target else None)
        return Casting(table, opening, terms, spell, actor.rating(spell.key), self.damage, self.resist)

    @staticmethod
    def _shortfall(actor: DqFigure, spell: Spell) -> int:
        """The part of the spell's own cost that storage must pay."""
        return max(0, spell.fatigue - actor.state.fatigue)

    def _check_fatigue(self, actor: DqFigure, spell: Spell) -> None:
        if min(self.extra_fatigue, self.from_storage) < 0:
            raise RefusalError("Extra and stored fatigue can't be negative.")
        if (self.extra_fatigue or self.from_storage) and not spell.fatigue:
            raise RefusalError(f"Fatigue only helps a spell, and {spell.label} is a {spell.kind}.")
        if self.from_storage > _stored(actor):
            raise RefusalError(
                f"{actor} has {_stored(actor)} FT in storage, not {self.from_storage}. See /dq item store."
            )
        if self.extra_fatigue:
            self._check_extra(actor, spell)
        own = spell.fatigue + self.extra_fatigue - min(self._shortfall(actor, spell), self.from_storage)
        if own > actor.state.fatigue:
            raise RefusalError(f"That takes {own} FT, and {actor} has {actor.state.fatigue}. See /rest.")

    def _check_extra(self, actor: DqFigure, spell: Spell) -> None:
        if not knows(actor, "Fatigue Casting"):
            raise RefusalError(
                f"{actor} hasn't learned Fatigue Casting. With every general spell at rank 4, "
                "buy it for 500 XP: /xp spend Fatigue Casting."
            )
        limit = fatigue_limit(actor)
        if spell.fatigue + self.extra_fatigue > limit:
            raise RefusalError(
                f"{actor}'s EN allows {limit} FT in one spell. This one costs {spell.fatigue}, "
                f"which leaves at most {max(0, limit - spell.fatigue)} extra."
            )

    def _pay(self, actor: DqFigure, spell: Spell) -> Facts:
        own = spell.fatigue + self.extra_fatigue - self._shortfall(actor, spell)
        actor.state.fatigue -= own
        owed = self.from_storage
        for device in actor.state.devices:
            drawn = min(owed, device.fatigue)
            device.fatigue, owed = device.fatigue - drawn, owed - drawn
        if own:
            yield Spent(actor.who, "FT", own, actor.state.fatigue)
        if self.from_storage:
            yield facts.DrewStored(actor.who, self.from_storage, _stored(actor))
