"""The defender's answer to a hit, and the blow that lands after it."""

from typing import ClassVar, Literal

from bot.errors import RefusalError
from bot.rules.cards import Card, Tone
from bot.rules.health import Harm
from bot.rules.moves import Move, Offer, Table
from bot.rules.names import Data
from bot.rules.pools import successes
from bot.rules.terms import Term, arithmetic, nonzero, total
from bot.rules.wod.actions import in_round, use_action
from bot.rules.wod.attempt import FIRST_OF_TWO, Attempt, adjustments, pool_rules
from bot.rules.wod.character import DEFENSE, Character, Turn, is_down, require_able

_TRAITS = ("dexterity", "dodge")


class Blow(Data):
    """A hit as it was rolled. It stays so, whatever the attacker does while it waits."""

    successes: int
    needed: int
    damage: list[Term]
    type: str

    def land(
        self, table: Table[Character], attacker: Character, defender: Character, dodged: int = 0
    ) -> Card:
        subject, extra = f"{attacker} attacks {defender}", self.successes - dodged - self.needed
        if extra < 0:
            return Card("Miss", subject, tone=Tone.BAD)
        terms = self.damage + nonzero(Term("extra successes", extra))
        harm = Harm(amount=total(terms), type=self.type, pool=True)
        waits, dead = not table.may_wound(defender), defender.state.dead
        outcome, lines = table.deliver(defender, harm, attacker)
        # As on every card, the arithmetic goes below its dice.
        lines.insert(0 if waits or dead else 1, arithmetic("Damage", terms))
        return Card("Hit" if waits else f"Hit: {outcome.lower()}", subject, lines, tone=Tone.GOOD)


def dodge_attempt(figure: Character, turn: Turn | None = None) -> Attempt:
    """As the next action of `turn`, or else free of any split."""
    terms = [*map(figure.trait, _TRAITS), *adjustments(figure, _TRAITS), *figure.modifiers(DEFENSE)]
    return Attempt(terms + (turn.penalty if turn else []), pool_rules(figure.house), label="Dodge")


def can_dodge(figure: Character, turn: Turn) -> bool:
    return turn.left > 0 and not is_down(figure) and dodge_attempt(figure, turn).size > 0


def answers(table: Table[Character], defender: Character, blow: Blow) -> list[Offer]:
    """None, if not even the GM could grant a dodge."""
    if not can_dodge(defender, Turn()):
        return []
    turn, counted = defender.turn, in_round(table, defender)
    offers = []
    if can_dodge(defender, turn):
        offers.append(Offer("Dodge", Defend(blow=blow, dodge="action")))
    if counted and turn.can_split and can_dodge(defender, FIRST_OF_TWO):
        offers.append(Offer("Split and dodge", Defend(blow=blow, dodge="split")))
    offers.append(Offer("Take it", Defend(blow=blow)))
    if counted:
        offers.append(Offer("Free dodge", Defend(blow=blow, dodge="free"), gm_only=True))
    return offers


class Defend(Move[Character]):
    """Played by the defender, with the attacker as its target."""

    name: ClassVar[str] = "defend"

    blow: Blow
    dodge: Literal["action", "split", "free"] | None = None

    def play(self, table: Table[Character]) -> Card:
        defender, attacker = table.actor, table.target
        if self.dodge is None:
            return self.blow.land(table, attacker, defender)
        require_able(defender, "Press Take it.")
        if self.dodge == "free":
            attempt, notes = dodge_attempt(defender), ["Free, from the GM"]
        else:
            self._make_room(table)
            attempt, notes = dodge_attempt(defender, defender.turn), use_action(table)
        roll, lines = attempt.roll(table)
        card = self.blow.land(table, attacker, defender, roll.successes)
        cancelled = min(roll.successes, self.blow.successes)
        tally = f"Cancels {cancelled} of {successes(self.blow.successes)}"
        needs = f"; the attack needs {self.blow.needed}" if self.blow.needed > 1 else ""
        card.lines[:0] = [*lines, " · ".join([tally + needs, *notes])]
        return card

    def _make_room(self, table: Table[Character]) -> None:
        """The round may have moved on since the buttons were offered."""
        defender, turn = table.actor, table.actor.turn
        if not turn.left:
            raise RefusalError(
                f"{defender} has no action left to dodge with. Press Take it, or ask the GM for a free dodge."
            )
        if self.dodge == "split" and turn.can_split and in_round(table, defender):
            turn.actions = FIRST_OF_TWO.actions
