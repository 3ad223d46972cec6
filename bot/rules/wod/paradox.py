"""Paradox: gaining it, and its backlash."""

from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.facts import Facts
from bot.rules.harm import Harm
from bot.rules.moves import Move, Offer, Question, Table
from bot.rules.wod.attempt import Attempt, pool_rules
from bot.rules.wod.character import MOST_PARADOX, WodFigure, is_dead
from bot.rules.wod.facts import Discharged, GainedParadox
from bot.rules.wod.powers import Vulgarity

_BACKLASH_FROM = 5
_BURNS = ((20, "aggravated"), (10, "lethal"), (0, "bashing"))
"""Each point discharged beyond that many is a level of that type."""


def paradox_for(vulgarity: Vulgarity, highest: int, *, botch: bool) -> int:
    if vulgarity == "coincidental":
        return highest if botch else 0
    if vulgarity == "vulgar":
        return highest + 1 if botch else highest
    return 2 * highest + 2 if botch else highest + 1


def mark_paradox(table: Table[WodFigure], points: int, *, botch: bool) -> Facts:
    caster = table.actor
    if points:
        caster.state.paradox = min(caster.state.paradox + points, MOST_PARADOX)
        yield GainedParadox(caster.who, points, caster.state.paradox)
    if (botch or caster.state.paradox >= _BACKLASH_FROM) and not table.contested:
        table.ask(Question(caster, [Offer("Backlash", Backlash(), gm_only=True)], lapses=True))


class Backlash(Move[WodFigure]):
    name: ClassVar[str] = "backlash"

    def check(self, table: Table[WodFigure]) -> None:
        if not table.actor.state.paradox or is_dead(table.actor):
            raise RefusalError(f"{table.actor} has no Paradox left to discharge.")

    def play(self, table: Table[WodFigure]) -> Facts:
        mage = table.actor
        dice = [mage.term("Paradox", mage.state.paradox)]
        rolled = yield from Attempt(mage.who, dice, pool_rules(table.house), of="backlash").successes(table)
        discharged = min(rolled, mage.state.paradox)
        mage.state.paradox -= discharged
        yield Discharged(mage.who, discharged, mage.state.paradox)
        if discharged:
            beyond, type_ = next(burn for burn in _BURNS if discharged > burn[0])
            yield from table.land(mage, Harm(amount=discharged - beyond, type=type_, exact=True), None)
