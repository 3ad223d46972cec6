"""Casting: spheres, difficulty, Quintessence and Paradox."""

import re
from typing import ClassVar, NamedTuple

from bot import limits
from bot.errors import RefusalError
from bot.reading.trait_text import Unreadable, read_clauses
from bot.rules.common.pools import checked_needed, success_odds
from bot.rules.facts import Fact, Facts
from bot.rules.facts.shared import Counted, Spent, Summed
from bot.rules.moves import Move, Odds, Role, Table
from bot.rules.terms import Term, modifier_terms, nonzero, total
from bot.rules.wod.actions import require_able, require_action, take_action
from bot.rules.wod.attempt import Attempt, adjustments, pool_rules
from bot.rules.wod.character import MOST_PARADOX, WodFigure
from bot.rules.wod.facts import Casts, DifficultyBounded, GainedParadox, RisksParadox, Vulgarity
from bot.rules.wod.switches import PARADOX
from bot.text import checked, quoted

MOST_QUINTESSENCE_SPENT = 3
_BASE_DIFFICULTY, _EASIEST, _HARDEST = 4, 3, 9
_JOINERS = re.compile(r"[+/&]|\band\b", re.IGNORECASE)
_EXAMPLE = "Give each sphere and the level used: forces 3, prime 2."


class Difficulty(NamedTuple):
    value: int
    more_needed: int
    quintessence: int
    """As much of what was offered as could help."""
    reasons: list[Fact]


class Working(NamedTuple):
    """An effect, worked out and ready to roll."""

    spheres: list[Term]
    attempt: Attempt
    highest: int
    quintessence: int


def paradox_for(vulgarity: Vulgarity, highest: int, *, botch: bool) -> int:
    if vulgarity == "coincidental":
        return highest if botch else 0
    if vulgarity == "vulgar":
        return highest + 1 if botch else highest
    return 2 * highest + 2 if botch else highest + 1


class Cast(Move[WodFigure]):
    name: ClassVar[str] = "cast"
    role: ClassVar[Role] = Role.CAST
    text_option: ClassVar[str | None] = "spheres"

    spheres: str = ""
    quintessence: int = 0
    vulgarity: Vulgarity = "coincidental"
    needed: int = 1
    willpower: bool = False
    modifier: int = 0
    """To the difficulty, not the pool."""

    @classmethod
    def texts(cls, figure: WodFigure) -> list[str]:
        spheres = figure.book.spheres
        return [f"{each.name} {level}" for each in spheres for level in range(figure.rating(each.key), 0, -1)]

    @property
    def belongs_on_own_turn(self) -> bool:
        return True

    def check(self, table: Table[WodFigure]) -> None:
        working = self._working(table.actor)
        require_action(table)
        working.attempt.check(table)

    def play(self, table: Table[WodFigure]) -> Facts:
        caster, working = table.actor, self._working(table.actor)
        yield Casts(caster.who, working.spheres, self.vulgarity)
        roll = yield from working.attempt.roll(table)
        yield Counted(caster.who, roll.successes, working.attempt.needed, roll.botch)
        yield from _pay_quintessence(caster, working.quintessence)
        if table.house[PARADOX]:
            yield from _mark_paradox(caster, paradox_for(self.vulgarity, working.highest, botch=roll.botch))
        yield from take_action(table)

    def odds(self, table: Table[WodFigure]) -> Odds:
        caster, working = table.actor, self._working(table.actor)
        attempt = working.attempt
        attempt.check(table)
        facts = [Casts(caster.who, working.spheres, self.vulgarity), *attempt.workings()]
        if table.house[PARADOX]:
            usual, botched = (paradox_for(self.vulgarity, working.highest, botch=b) for b in (False, True))
            facts.append(RisksParadox(caster.who, usual, botched))
        return success_odds(attempt.odds(), attempt.needed, facts)

    def _working(self, caster: WodFigure) -> Working:
        require_able(caster)
        if not caster.rating("arete"):
            raise RefusalError(f"{caster} has no Arete, and only a mage can cast. See /sheet set kind=mage.")
        spheres = _spheres_used(caster, self.spheres)
        self._check_quintessence(caster)
        highest = max(spheres, key=lambda sphere: sphere.value)
        difficulty = self._difficulty(caster, highest)
        attempt = Attempt(
            caster.who,
            [caster.trait("arete"), *adjustments(caster, ["arete"]), *caster.turn.penalty],
            pool_rules(caster.house, difficulty.value),
            checked_needed(self.needed) + difficulty.more_needed,
            self.willpower,
            reasons=difficulty.reasons,
        )
        return Working(spheres, attempt, highest.value, difficulty.quintessence)

    def _difficulty(self, caster: WodFigure, highest: Term) -> Difficulty:
        terms = [Term("base", _BASE_DIFFICULTY), highest, *modifier_terms(self.modifier)]
        spent = min(self.quintessence, max(total(terms) - _EASIEST, 0))
        terms += nonzero(caster.term("Quintessence", -spent))
        value, beyond = min(max(total(terms), _EASIEST), _HARDEST), max(total(terms) - _HARDEST, 0)
        reasons: list[Fact] = [Summed(caster.who, "difficulty", terms)]
        if value != total(terms) or spent < self.quintessence:
            reasons.append(DifficultyBounded(caster.who, value, beyond))
        return Difficulty(value, beyond, spent, reasons)

    def _check_quintessence(self, caster: WodFigure) -> None:
        wanted, avatar, held = self.quintessence, caster.rating("avatar"), caster.state.quintessence
        if not 0 <= wanted <= MOST_QUINTESSENCE_SPENT:
            raise RefusalError(f"A casting takes 0 to {MOST_QUINTESSENCE_SPENT} Quintessence, not {wanted}.")
        if wanted > avatar:
            raise RefusalError(f"{caster} has Avatar {avatar}, and can spend no more Quintessence than that.")
        if wanted > held:
            raise RefusalError(f"{caster} has {held} Quintessence left, not {wanted}.")


def _pay_quintessence(caster: WodFigure, points: int) -> Facts:
    if points:
        caster.state.quintessence -= points
        yield Spent(caster.who, "Quintessence", points, caster.state.quintessence)


def _mark_paradox(caster: WodFigure, points: int) -> Facts:
    if points:
        caster.state.paradox = min(caster.state.paradox + points, MOST_PARADOX)
        yield GainedParadox(caster.who, points, caster.state.paradox)


def _spheres_used(caster: WodFigure, typed: str) -> list[Term]:
    levels: dict[str, int] = {}
    for clause in read_clauses(_JOINERS.sub(",", checked(typed, "An effect", limits.ROLL_TEXT))):
        if isinstance(clause, Unreadable) or clause.specialty:
            raise RefusalError(f"I can't read {quoted(typed)}. {_EXAMPLE}")
        sphere = caster.book.spheres.find(clause.name, "sphere", _EXAMPLE)
        known = caster.rating(sphere.key)
        if not known:
            raise RefusalError(
                f"{caster} has no dots in {sphere.name}, and needs every sphere of the effect."
            )
        if clause.number is None or clause.number < 1:
            raise RefusalError(f"Say which level of {sphere.name} the effect uses: {sphere.key} {known}.")
        if clause.number > known:
            raise RefusalError(f"{caster} has {sphere.name} {known}, and the effect needs {clause.number}.")
        levels[sphere.name] = max(clause.number, levels.get(sphere.name, 0))
    if not levels:
        raise RefusalError(_EXAMPLE)
    return [caster.term(name, level) for name, level in levels.items()]
