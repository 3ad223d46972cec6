"""The defender's answer to a hit, and the blow that lands after it."""

from dataclasses import replace
from typing import ClassVar, Literal

from bot.errors import RefusalError
from bot.rules.cards import Card, Tone
from bot.rules.common.attacks import attack_subject, hit_title
from bot.rules.common.pools import Specialty, find_specialty, successes
from bot.rules.common.willpower import can_spend_willpower
from bot.rules.health import Harm
from bot.rules.modifiers import DEFENSE
from bot.rules.moves import Move, Offer, Question, Table
from bot.rules.names import Data
from bot.rules.terms import Term, nonzero, total
from bot.rules.wod.actions import require_able, use_action
from bot.rules.wod.attempt import FIRST_OF_TWO, Attempt, adjustments, pool_rules
from bot.rules.wod.character import Turn, WodFigure, is_down
from bot.text import listed
from bot.words.sums import arithmetic

_TRAITS = ("dexterity", "dodge")
_MOST_SPECIALTIES_OFFERED = 3


class Blow(Data):
    """A hit as it was rolled. It stays so, whatever the attacker does while it waits."""

    successes: int
    needed: int
    damage: list[Term]
    type: str

    def land(
        self, table: Table[WodFigure], attacker: WodFigure, defender: WodFigure, dodged: int = 0
    ) -> Card:
        subject, extra = attack_subject(attacker, defender), self.successes - dodged - self.needed
        if extra < 0:
            return Card("Miss", subject, tone=Tone.BAD)
        terms = self.damage + nonzero(Term("extra successes", extra))
        harm = Harm(amount=total(terms), type=self.type, pool=True)
        waits, dead = not table.may_wound(defender), defender.state.dead
        outcome, lines = table.deliver(defender, harm, attacker)
        # As on every card, the arithmetic goes below its dice.
        lines.insert(0 if waits or dead else 1, arithmetic("Damage", terms))
        return Card("Hit" if waits else hit_title(outcome), subject, lines, tone=Tone.GOOD)


def dodge_attempt(figure: WodFigure, turn: Turn | None = None, specialty: Specialty | None = None) -> Attempt:
    """As the next action of `turn`, or else free of any split."""
    terms = [
        *map(figure.trait, _TRAITS),
        *adjustments(figure, _TRAITS, specialty),
        *figure.modifiers(DEFENSE),
    ]
    return Attempt(terms + (turn.penalty if turn else []), pool_rules(figure.house), label="Dodge")


def can_dodge(figure: WodFigure, turn: Turn) -> bool:
    return turn.left > 0 and not is_down(figure) and dodge_attempt(figure, turn).size > 0


def answers(
    table: Table[WodFigure], defender: WodFigure, blow: Blow, *, unfolded: bool = False
) -> list[Offer]:
    """None, if not even the GM could grant a dodge."""
    if not can_dodge(defender, Turn()):
        return []
    turn, counted = defender.turn, table.in_round(defender)
    offers = []
    if can_dodge(defender, turn):
        offers.append(Offer("Dodge", Defend(blow=blow, dodge="action")))
        aided = _aided_dodges(defender, blow)
        # Several would spill past one row of buttons, so they wait behind one.
        offers += aided if unfolded or len(aided) < 2 else [Offer("Dodge with…", ChooseDodge(blow=blow))]
    if counted and turn.can_split and can_dodge(defender, FIRST_OF_TWO):
        offers.append(Offer("Split and dodge", Defend(blow=blow, dodge="split")))
    offers.append(Offer("Take it", Defend(blow=blow)))
    if counted:
        offers.append(Offer("Free dodge", Defend(blow=blow, dodge="free"), gm_only=True))
    return offers


def _aided_dodges(defender: WodFigure, blow: Blow) -> list[Offer]:
    """With Willpower, a specialty or both. Everyone reads a button, so an NPC is offered none."""
    if defender.npc:
        return []
    known = [name for trait in reversed(_TRAITS) for name in defender.sheet.specialties.get(trait, ())]
    can_spend = can_spend_willpower(defender)
    return [
        Offer(
            f"Dodge with {listed(filter(None, (specialty, 'Willpower' * spends)))}",
            Defend(blow=blow, dodge="action", willpower=spends, specialty=specialty),
        )
        for specialty in (None, *known[:_MOST_SPECIALTIES_OFFERED])
        for spends in ((False, True) if can_spend else (False,))
        if specialty or spends
    ]


class ChooseDodge(Move[WodFigure]):
    """Asks again, with every way to dodge on a button of its own."""

    name: ClassVar[str] = "choose dodge"

    blow: Blow

    def play(self, table: Table[WodFigure]) -> Card:
        defender, attacker = table.actor, table.target
        offers = answers(table, defender, self.blow, unfolded=True)
        if not offers:
            return self.blow.land(table, attacker, defender)
        table.ask(Question(defender, offers, attacker))
        return Card(f"{successes(self.blow.successes)} to dodge", attack_subject(attacker, defender))


class Defend(Move[WodFigure]):
    """Played by the defender, with the attacker as its target."""

    name: ClassVar[str] = "defend"

    blow: Blow
    dodge: Literal["action", "split", "free"] | None = None
    willpower: bool = False
    specialty: str | None = None

    def play(self, table: Table[WodFigure]) -> Card:
        defender, attacker = table.actor, table.target
        if self.dodge is None:
            return self.blow.land(table, attacker, defender)
        require_able(defender, "Press Take it.")
        if self.dodge == "free":
            attempt, notes = dodge_attempt(defender), ["Free, from the GM"]
        else:
            self._make_room(table)
            specialty = find_specialty(defender, self.specialty, _TRAITS) if self.specialty else None
            attempt, notes = dodge_attempt(defender, defender.turn, specialty), use_action(table)
        roll, lines = replace(attempt, willpower=self.willpower).roll(table)
        card = self.blow.land(table, attacker, defender, roll.successes)
        cancelled = min(roll.successes, self.blow.successes)
        tally = f"Cancels {cancelled} of {successes(self.blow.successes)}"
        needs = f"; the attack needs {self.blow.needed}" if self.blow.needed > 1 else ""
        card.lines[:0] = [*lines, " · ".join([tally + needs, *notes])]
        return card

    def _make_room(self, table: Table[WodFigure]) -> None:
        """The round may have moved on since the buttons were offered."""
        defender, turn = table.actor, table.actor.turn
        if not turn.left:
            raise RefusalError(
                f"{defender} has no action left to dodge with. Press Take it, or ask the GM for a free dodge."
            )
        if self.dodge == "split" and turn.can_split and table.in_round(defender):
            turn.actions = FIRST_OF_TWO.actions
