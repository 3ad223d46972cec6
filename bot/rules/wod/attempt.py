"""A pool about to be rolled. Rolls, attacks, dodges and spells build one, to roll it or to ask its odds."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.dice.odds import PoolOdds, pool_odds
from bot.dice.pools import PoolRoll, PoolRules, roll_pool
from bot.errors import RefusalError
from bot.rules.common.pools import Specialty
from bot.rules.common.willpower import require_willpower, spend_willpower
from bot.rules.modifiers import ROLLS
from bot.rules.moves import Table
from bot.rules.switches import HouseRules
from bot.rules.terms import Term, total
from bot.rules.wod.character import Turn, WodFigure, armour_penalty, wound_penalty
from bot.rules.wod.switches import DIFFICULTY, ONES_CANCEL
from bot.words.dice import dice_line
from bot.words.sums import arithmetic

FIRST_OF_TWO = Turn(actions=2)
SECOND_OF_TWO = Turn(actions=2, used=1)

_UNHINDERED_BY_WOUNDS = {"arete", "willpower", "quintessence", "paradox"}


def pool_rules(house: HouseRules, difficulty: int | None = None) -> PoolRules:
    return PoolRules(difficulty or house[DIFFICULTY], ones_cancel=house[ONES_CANCEL])


def adjustments(figure: WodFigure, traits: Sequence[str], specialty: Specialty | None = None) -> list[Term]:
    """What the character's specialty, wounds, armour and conditions do to a pool of these traits."""
    terms = [figure.term(specialty.name, 1)] if specialty else []
    if not (traits and _UNHINDERED_BY_WOUNDS.issuperset(traits)):
        terms += wound_penalty(figure)
    if "dexterity" in traits:
        terms += armour_penalty(figure)
    return terms + figure.modifiers(ROLLS)


def rolled_line(roll: PoolRoll, note: str, *, automatic: int = 0) -> str:
    cancelled = sum(die.hit for die in roll.dice) + automatic - roll.successes
    return dice_line(roll.dice, f"{note}, 1s cancel {cancelled}" if cancelled else note)


@dataclass(frozen=True)
class Attempt:
    terms: list[Term]
    rules: PoolRules
    needed: int = 1
    willpower: bool = False
    label: str = "Pool"
    reasons: Sequence[str] = ()
    """Lines that explain an unusual difficulty."""

    @property
    def size(self) -> int:
        return total(self.terms)

    @property
    def sum_line(self) -> str:
        return arithmetic(self.label, self.terms)

    def check(self, table: Table[WodFigure]) -> None:
        if self.size <= 0:
            raise RefusalError(f"That leaves no dice to roll. {self.sum_line}.")
        if self.willpower:
            require_willpower(table.actor)

    def roll(self, table: Table[WodFigure]) -> tuple[PoolRoll, list[str]]:
        """The roll and its lines. Any Willpower is paid."""
        self.check(table)
        roll = roll_pool(self.size, self.rules, table.roll_die, automatic=self.willpower)
        note = f"difficulty {self.rules.difficulty}"
        lines = [rolled_line(roll, note, automatic=self.willpower), self.sum_line, *self.reasons]
        if self.willpower:
            actor = table.actor
            lines.append(actor.private(f"{spend_willpower(actor)}: +1 success", "+1 success from Willpower"))
            # Before the first round nothing renews a turn, so the limit doesn't hold yet.
            actor.turn.spent_willpower = table.in_round(actor)
        return roll, lines

    def odds(self) -> PoolOdds:
        return pool_odds(self.size, self.rules, automatic=self.willpower)

    def odds_lines(self) -> list[str]:
        bought = ", 1 from Willpower" if self.willpower else ""
        return [
            self.sum_line,
            f"Difficulty {self.rules.difficulty}, {self.needed} needed{bought}",
            *self.reasons,
        ]

    def split_in_two(self) -> "tuple[Attempt, Attempt]":
        """The same thing tried twice in a round. Willpower goes to the first try."""
        return (
            Attempt(self.terms + FIRST_OF_TWO.penalty, self.rules, self.needed, self.willpower),
            Attempt(self.terms + SECOND_OF_TWO.penalty, self.rules, self.needed),
        )


def split_chances(first: float, second: float, neither: float) -> dict[str, float]:
    return {"Split in 2: first": first, "Split in 2: second": second, "Split in 2: at least one": 1 - neither}
