"""Casting: wizard magic, whose spells lock slots for the day, and themed magic."""

from collections.abc import Iterable
from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.common.pools import success_odds
from bot.rules.dnd import actions, character
from bot.rules.dnd.attempt import Attempt, Extra, Spending, checked_again, prepare, sheet_pool, typed_pool
from bot.rules.dnd.benefits import Feature, When
from bot.rules.dnd.character import MOST_ATTACK_SPELLS, DndFigure
from bot.rules.dnd.facts import Casts, Practised, SlotsLocked, Themed
from bot.rules.dnd.strike import Strike, sized_up
from bot.rules.facts import Facts
from bot.rules.moves import Move, Odds, Role, Table
from bot.text import checked_name, counted, fold, listed


class Cast(Move[DndFigure]):
    name: ClassVar[str] = "cast"
    role: ClassVar[Role] = Role.CAST
    text_option: ClassVar[str | None] = "spell"
    names_freely: ClassVar[bool] = True

    spell: str = ""
    pool: str | None = None
    willpower: Spending | None = None
    modifier: Extra = 0

    @classmethod
    def texts(cls, figure: DndFigure) -> Iterable[str]:
        return list(dict.fromkeys([*figure.state.spells, *figure.state.attack_spells]))

    @property
    def belongs_on_own_turn(self) -> bool:
        return True

    def check(self, table: Table[DndFigure]) -> None:
        actions.require_action(table.actor)
        self._attempt(table).check()

    def play(self, table: Table[DndFigure]) -> Facts:
        caster, attempt = table.actor, self._attempt(table)
        yield self._opening(table)
        yield from attempt.pay()
        yield from self._draw_on_magic(caster)
        yield from actions.take_action(caster)
        if table.maybe_target:
            self._remember(caster)
            yield from _strike(attempt).land(table)
        else:
            yield from attempt.roll_for(1, table.roll_die)

    def odds(self, table: Table[DndFigure]) -> Odds:
        attempt, opening = self._attempt(table), self._opening(table)
        if table.maybe_target:
            return _strike(attempt).odds(table, opening)
        return success_odds(attempt.odds(), 1, [opening, *attempt.workings()])

    def _attempt(self, table: Table[DndFigure]) -> Attempt:
        caster = table.actor
        kind = character.magic_kind(caster)
        if kind is None:
            raise RefusalError(
                f"{caster} has no magic. Take the Wizard or Sorcerer class, "
                "or the advantage Wizard magic or Themed magic with /sheet add."
            )
        actions.require_calm(caster, "cast")
        spell = self._name(caster)
        repeated = spell in caster.state.spells
        if needs_slot(caster, spell) and not free_slots(caster):
            raise _no_free_slot(caster)
        typed = typed_pool(self.pool or "willpower")
        circumstances = {When.SPELL, f"{kind} magic", *sized_up(caster, table.maybe_target)}
        spending = self.willpower or ("dice" if typed.willpower else None)
        attempt = prepare(table, caster, sheet_pool(typed, caster), spending, self.modifier, circumstances)
        attempt.again, attempt.rote = checked_again(typed.again), typed.rote
        if repeated and (benefactor := character.granted_by(caster, Feature.PRACTISED_SPELLS)):
            attempt.safe = True
            attempt.remarks.append(Practised(caster.who, benefactor))
        return attempt

    def _name(self, caster: DndFigure) -> str:
        """As the caster first wrote it."""
        typed = checked_name(self.spell)
        return next((spell for spell in self.texts(caster) if fold(spell) == fold(typed)), typed)

    def _remember(self, caster: DndFigure) -> None:
        spell = self._name(caster)
        others = (each for each in caster.state.attack_spells if fold(each) != fold(spell))
        caster.state.attack_spells = [spell, *others][:MOST_ATTACK_SPELLS]

    def _draw_on_magic(self, caster: DndFigure) -> Facts:
        if needs_slot(caster, spell := self._name(caster)):
            caster.state.spells.append(spell)
        if character.magic_kind(caster) == "wizard":
            yield SlotsLocked(caster.who, len(caster.state.spells), character.slots(caster))
        elif theme := caster.sheet.details.get("theme"):
            yield Themed(caster.who, theme)

    def _opening(self, table: Table[DndFigure]) -> Casts:
        target = table.maybe_target
        return Casts(table.actor.who, self._name(table.actor), target.who if target else None)


def _strike(attempt: Attempt) -> Strike:
    return Strike(attempt, "lethal", "magic")


def needs_slot(caster: DndFigure, spell: str) -> bool:
    return character.magic_kind(caster) == "wizard" and fold(spell) not in map(fold, caster.state.spells)


def free_slots(caster: DndFigure) -> int:
    return max(0, character.slots(caster) - len(caster.state.spells))


def _no_free_slot(caster: DndFigure) -> RefusalError:
    return RefusalError(
        f"{caster} has {counted(character.slots(caster), 'slot')}, all locked for the day. "
        f"Cast {listed(caster.state.spells, 'or') or 'nothing'} again, or clear them with /rest night."
    )
