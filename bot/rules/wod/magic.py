"""Casting: spheres, difficulty, Quintessence and Paradox."""

import re
from typing import ClassVar, Literal, NamedTuple

from bot import limits
from bot.errors import RefusalError
from bot.reading.trait_text import Unreadable, read_clauses
from bot.rules.cards import Card
from bot.rules.common.pools import checked_needed, outcome_card, roll_odds, successes
from bot.rules.moves import Move, Odds, Table
from bot.rules.terms import Term, modifier_terms, nonzero, total
from bot.rules.wod.actions import require_able, take_action
from bot.rules.wod.attempt import Attempt, adjustments, pool_rules
from bot.rules.wod.character import MOST_PARADOX, WodFigure
from bot.rules.wod.switches import PARADOX
from bot.text import checked, quoted
from bot.words.sums import arithmetic

Vulgarity = Literal["coincidental", "vulgar", "witnessed"]

MOST_QUINTESSENCE_SPENT = 3
_BASE_DIFFICULTY, _EASIEST, _HARDEST = 4, 3, 9
_JOINERS = re.compile(r"[+/&]|\band\b", re.IGNORECASE)
_EXAMPLE = "Give each sphere and the level used: forces 3, prime 2."


class Working(NamedTuple):
    """An effect, worked out and ready to roll."""

    subject: str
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

    def play(self, table: Table[WodFigure]) -> Card:
        caster, state = table.actor, table.actor.state
        working = self._working(caster)
        notes = take_action(table)
        roll, lines = working.attempt.roll(table)
        card = outcome_card(roll, working.attempt.needed, working.subject, lines)
        costs = []
        if working.quintessence:
            state.quintessence -= working.quintessence
            costs.append(f"Spent {working.quintessence} Quintessence ({state.quintessence} left)")
        paradox = paradox_for(self.vulgarity, working.highest, botch=roll.botch)
        if paradox and table.house[PARADOX]:
            state.paradox = min(state.paradox + paradox, MOST_PARADOX)
            costs.append(f"Paradox +{paradox} (now {state.paradox})")
        card.lines += [*map(caster.private, costs), *notes]
        return card

    def odds(self, table: Table[WodFigure]) -> Odds:
        working = self._working(table.actor)
        attempt = working.attempt
        attempt.check(table)
        lines = attempt.odds_lines()
        if table.house[PARADOX]:
            usual, botched = (paradox_for(self.vulgarity, working.highest, botch=b) for b in (False, True))
            lines.append(table.actor.private(f"Paradox +{usual}, or +{botched} on a botch"))
        return roll_odds(attempt.odds(), attempt.needed, working.subject, lines)

    def _working(self, caster: WodFigure) -> Working:
        require_able(caster)
        if not caster.rating("arete"):
            raise RefusalError(f"{caster} has no Arete, and only a mage can cast. See /sheet set kind=mage.")
        used = _spheres_used(caster, self.spheres)
        highest = max(used, key=lambda sphere: sphere.value)
        terms = [Term("base", _BASE_DIFFICULTY), highest, *modifier_terms(self.modifier)]
        self._check_quintessence(caster)
        spent = min(self.quintessence, max(total(terms) - _EASIEST, 0))
        terms += nonzero(caster.term("Quintessence", -spent))
        difficulty = min(max(total(terms), _EASIEST), _HARDEST)
        beyond = max(total(terms) - _HARDEST, 0)
        lines = [arithmetic("Difficulty", terms)]
        if beyond:
            lines.append(f"It stops at {_HARDEST}, and takes {successes(beyond)} more")
        elif total(terms) < _EASIEST or spent < self.quintessence:
            lines.append(f"Difficulty never goes below {_EASIEST}")
        pool = [caster.trait("arete"), *adjustments(caster, ["arete"]), *caster.turn.penalty]
        needed = checked_needed(self.needed) + beyond
        attempt = Attempt(pool, pool_rules(caster.house, difficulty), needed, self.willpower, reasons=lines)
        effect = caster.private(", ".join(map(str, used)), "a spell")
        return Working(f"{caster} casts {effect} ({self.vulgarity})", attempt, highest.value, spent)

    def _check_quintessence(self, caster: WodFigure) -> None:
        wanted, avatar, held = self.quintessence, caster.rating("avatar"), caster.state.quintessence
        if not 0 <= wanted <= MOST_QUINTESSENCE_SPENT:
            raise RefusalError(f"A casting takes 0 to {MOST_QUINTESSENCE_SPENT} Quintessence, not {wanted}.")
        if wanted > avatar:
            raise RefusalError(f"{caster} has Avatar {avatar}, and can spend no more Quintessence than that.")
        if wanted > held:
            raise RefusalError(f"{caster} has {held} Quintessence left, not {wanted}.")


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
