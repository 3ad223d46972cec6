"""The defender's answer to a hit, and the blow that lands after it."""

from dataclasses import replace
from typing import ClassVar, Literal

from bot.errors import RefusalError
from bot.rules.common.pools import Specialty, find_specialty
from bot.rules.common.willpower import can_spend_willpower
from bot.rules.facts import Facts
from bot.rules.facts.shared import Attacks, Hit, Missed, Summed
from bot.rules.health import Harm
from bot.rules.modifiers import DEFENSE
from bot.rules.moves import Move, Offer, Question, Role, Table
from bot.rules.names import Data
from bot.rules.terms import Term, nonzero, total
from bot.rules.wod.actions import require_able, use_action
from bot.rules.wod.attempt import FIRST_OF_TWO, Attempt, adjustments, pool_rules
from bot.rules.wod.character import Turn, WodFigure, is_down
from bot.rules.wod.facts import ActionWaived, Dodged, WeighsDodges
from bot.text import listed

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
    ) -> Facts:
        extra = self.successes - dodged - self.needed
        if extra < 0:
            yield Missed(attacker.who)
            return
        yield Hit(attacker.who)
        terms = self.damage + nonzero(Term("extra successes", extra))
        if not table.may_wound(defender):
            # Whoever is asked to apply it should see how much it is.
            yield Summed(attacker.who, "damage", terms)
        harm = Harm(amount=total(terms), type=self.type, pool=True, terms=tuple(terms))
        yield from table.land(defender, harm, attacker)


def dodge_attempt(figure: WodFigure, turn: Turn | None = None, specialty: Specialty | None = None) -> Attempt:
    """As the next action of `turn`, or else free of any split."""
    terms = [
        *map(figure.trait, _TRAITS),
        *adjustments(figure, _TRAITS, specialty),
        *figure.modifiers(DEFENSE),
    ]
    return Attempt(figure.who, terms + (turn.penalty if turn else []), pool_rules(figure.house), of="dodge")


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


def _sides(table: Table[WodFigure]) -> tuple[WodFigure, WodFigure]:
    """An answer is played by the defender, with the attacker as its target. It needs both."""
    return table.actor, table.target


class ChooseDodge(Move[WodFigure]):
    """Asks again, with every way to dodge on a button of its own."""

    name: ClassVar[str] = "choose dodge"
    role: ClassVar[Role] = Role.OTHER

    blow: Blow

    def check(self, table: Table[WodFigure]) -> None:
        _sides(table)

    def play(self, table: Table[WodFigure]) -> Facts:
        defender, attacker = _sides(table)
        yield Attacks(attacker.who, defender.who)
        if offers := answers(table, defender, self.blow, unfolded=True):
            table.ask(Question(defender, offers, attacker))
            yield WeighsDodges(defender.who, self.blow.successes)
        else:
            yield from self.blow.land(table, attacker, defender)


class Defend(Move[WodFigure]):
    name: ClassVar[str] = "defend"
    role: ClassVar[Role] = Role.OTHER

    blow: Blow
    dodge: Literal["action", "split", "free"] | None = None
    """None takes the blow."""
    willpower: bool = False
    specialty: str | None = None

    def check(self, table: Table[WodFigure]) -> None:
        """The round may have moved on since the buttons were offered."""
        defender, _ = _sides(table)
        if self.dodge is None:
            return
        require_able(defender, "Press Take it.")
        if self.dodge != "free" and not defender.turn.left:
            raise RefusalError(
                f"{defender} has no action left to dodge with. Press Take it, or ask the GM for a free dodge."
            )
        self._attempt(table).check(table)

    def play(self, table: Table[WodFigure]) -> Facts:
        defender, attacker = _sides(table)
        yield Attacks(attacker.who, defender.who)
        cancelled = 0
        if self.dodge:
            roll = yield from self._attempt(table).roll(table)
            cancelled = min(roll.successes, self.blow.successes)
            cost = list(self._pay(table))
            yield Dodged(defender.who, cancelled, self.blow.successes, self.blow.needed, cost)
        yield from self.blow.land(table, attacker, defender, cancelled)

    def _attempt(self, table: Table[WodFigure]) -> Attempt:
        defender = table.actor
        turn = None if self.dodge == "free" else FIRST_OF_TWO if self._splits(table) else defender.turn
        specialty = find_specialty(defender, self.specialty, _TRAITS) if self.specialty else None
        return replace(dodge_attempt(defender, turn, specialty), willpower=self.willpower)

    def _pay(self, table: Table[WodFigure]) -> Facts:
        if self.dodge == "free":
            yield ActionWaived(table.actor.who, "free dodge")
            return
        if self._splits(table):
            table.actor.turn.actions = FIRST_OF_TWO.actions
        yield from use_action(table)

    def _splits(self, table: Table[WodFigure]) -> bool:
        return self.dodge == "split" and table.actor.turn.can_split and table.in_round(table.actor)
