"""The defender's answer to a hit: asked for, or given at once."""

from dataclasses import replace
from typing import ClassVar, Literal

from bot.errors import RefusalError
from bot.rules.common.pools import find_specialty
from bot.rules.common.willpower import can_spend_willpower
from bot.rules.facts import Facts
from bot.rules.facts.shared import Attacks, Hit, Reached
from bot.rules.moves import Move, Offer, Question, Table
from bot.rules.wod.actions import require_able, use_action
from bot.rules.wod.attempt import FIRST_OF_TWO, Attempt
from bot.rules.wod.blow import Blow, Shape
from bot.rules.wod.character import Turn, WodFigure, modifiers
from bot.rules.wod.defences import (
    TRAITS,
    Way,
    can_defend,
    costs_no_action,
    defence,
    leaves_dice,
    open_ways,
    suits,
)
from bot.rules.wod.facts import (
    ActionWaived,
    AwaitsAnswer,
    CastsAt,
    Dodged,
    Foiled,
    FollowedOrders,
    TakenBack,
    Undefended,
    WeighsDodges,
)
from bot.rules.wod.gear import choose_weapon, weapon_damage
from bot.rules.wod.powers import CLOSE, SURE_DAMAGE
from bot.text import listed

_MOST_SPECIALTIES_OFFERED = 3
_FRESH = Turn()


def threaten(table: Table[WodFigure], attacker: WodFigure, defender: WodFigure, blow: Blow) -> Facts:
    """The blow waits for an answer, unless the defender has standing orders or no choice."""
    offers, orders = _defences(table, defender, blow), defender.state.orders
    if offers and orders == "ask":
        table.ask(Question(defender, _with_last_resorts(table, defender, blow, offers), attacker))
        yield Hit(attacker.who)
        yield AwaitsAnswer(defender.who)
        return
    if orders != "ask":
        # The orders are its player's answer, so nothing waits for Apply.
        may_wound = table.may_wound
        table = replace(table, may_wound=lambda figure: figure is defender or may_wound(figure))
    dodges = orders == "dodge" and can_defend(defender, "dodge", blow, defender.turn)
    if dodges or (orders == "take" and offers):
        yield FollowedOrders(defender.who, dodges=dodges)
        answering = replace(table, maybe_actor=defender, maybe_target=attacker, actors_turn=False)
        yield from Defend(blow=blow, dodge="action" if dodges else None).meet(answering)
        return
    before = Shape.of(defender) if _could_be_granted(table, defender, blow) else None
    if before:
        yield Undefended(defender.who)
    yield from blow.land(table, attacker, defender)
    if before and table.may_wound(defender):
        late = Defend(blow=blow, dodge="free", replacing=(before, Shape.of(defender)))
        table.ask(Question(defender, [Offer("Free dodge", late, gm_only=True)], attacker, lapses=True))


def _could_be_granted(table: Table[WodFigure], defender: WodFigure, blow: Blow) -> bool:
    return table.in_round(defender) and can_defend(defender, "dodge", blow, _FRESH)


def _with_last_resorts(
    table: Table[WodFigure], defender: WodFigure, blow: Blow, offers: list[Offer]
) -> list[Offer]:
    free = Offer("Free dodge", Defend(blow=blow, dodge="free"), gm_only=True)
    return [*offers, Offer("Take it", Defend(blow=blow)), *[free] * _could_be_granted(table, defender, blow)]


def _defences(
    table: Table[WodFigure], defender: WodFigure, blow: Blow, *, unfolded: bool = False
) -> list[Offer]:
    turn = defender.turn
    pools = open_ways(defender, blow, turn)
    ways = list(pools)
    if defender.npc and {"block", "parry"} <= {*ways}:
        ways.remove(min(ways[1:], key=pools.__getitem__))
    offers = [Offer(_label(defender, way), Defend(blow=blow, dodge="action", way=way)) for way in ways]
    if "dodge" in ways:
        aided = _aided_dodges(defender, blow)
        # Several would crowd the card, so they wait behind one button.
        offers[1:1] = aided if unfolded or len(aided) < 2 else [Offer("Dodge with…", ChooseDodge(blow=blow))]
    if table.in_round(defender) and turn.can_split:
        others = (way for way in ways if way != "dodge")
        best = max(others, key=pools.__getitem__, default=None)
        offers += [
            Offer(f"Split and {_label(defender, way).lower()}", Defend(blow=blow, dodge="split", way=way))
            for way in ways
            if way in ("dodge", best) and leaves_dice(defender, way, pools[way], FIRST_OF_TWO)
        ]
    return offers


def _label(defender: WodFigure, way: Way) -> str:
    """Everyone reads a button, and an NPC's gear and spheres are secret."""
    return "Fend off" if defender.npc and way != "dodge" else way.capitalize()


def _aided_dodges(defender: WodFigure, blow: Blow) -> list[Offer]:
    """With Willpower, a specialty or both. Everyone reads a button, so an NPC is offered none."""
    if defender.npc:
        return []
    specialties = defender.sheet.specialties
    known = [name for trait in reversed(TRAITS["dodge"]) for name in specialties.get(trait, ())]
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


def _heading(table: Table[WodFigure], blow: Blow) -> Attacks | CastsAt:
    defender, attacker = _sides(table)
    return (CastsAt if blow.spheres else Attacks)(attacker.who, defender.who)


class ChooseDodge(Move[WodFigure]):
    """Asks again, with every way to dodge on a button of its own."""

    name: ClassVar[str] = "choose dodge"

    blow: Blow

    def check(self, table: Table[WodFigure]) -> None:
        _sides(table)

    def play(self, table: Table[WodFigure]) -> Facts:
        defender, attacker = _sides(table)
        yield _heading(table, self.blow)
        if offers := _defences(table, defender, self.blow, unfolded=True):
            table.ask(Question(defender, _with_last_resorts(table, defender, self.blow, offers), attacker))
            yield WeighsDodges(defender.who, self.blow.successes)
        else:
            yield from threaten(table, attacker, defender, self.blow)


class Defend(Move[WodFigure]):
    name: ClassVar[str] = "defend"

    blow: Blow
    dodge: Literal["action", "split", "free"] | None = None
    """How the defence is paid for. None takes the blow."""
    way: Way = "dodge"
    willpower: bool = False
    specialty: str | None = None
    replacing: tuple[Shape, Shape] | None = None
    """The defender before and after the blow, if it has already landed."""

    def check(self, table: Table[WodFigure]) -> None:
        """The round may have moved on since the buttons were offered."""
        defender, _ = _sides(table)
        if self.dodge is None:
            return
        if self.replacing:
            if Shape.of(defender) != self.replacing[1]:
                raise RefusalError(f"{defender}'s wounds or effects have changed since that hit. See /heal.")
            return
        require_able(defender, "Press Take it.")
        if not suits(defender, self.way, self.blow):
            raise RefusalError(f"{defender} can no longer {self.way} that. Press Take it.")
        if not (self.dodge == "free" or defender.turn.left or costs_no_action(defender, self.way)):
            raise RefusalError(
                f"{defender} has no action left to {self.way} with. "
                "Press Take it, or ask the GM for a free dodge."
            )
        self._attempt(table).check(table)

    def play(self, table: Table[WodFigure]) -> Facts:
        yield _heading(table, self.blow)
        if self.replacing:
            self.replacing[0].restore(table.actor)
            yield TakenBack(table.actor.who)
        yield from self.meet(table)

    def meet(self, table: Table[WodFigure]) -> Facts:
        (defender, attacker), blow = _sides(table), self.blow
        if self.dodge is None:
            yield from blow.land(table, attacker, defender)
            return
        attempt = self._attempt(table)
        scored = max(0, (yield from attempt.successes(table)) - attempt.needed + 1)
        cancelled, cost = min(scored, blow.successes), list(self._pay(table))
        yield Dodged(defender.who, cancelled, blow.successes, blow.needed, cost, attempt.needed - 1)
        yield from blow.land(table, attacker, defender, cancelled)
        if blow.successes - cancelled < blow.needed:
            yield Foiled(defender.who, self.way)
        if self.way == "parry" and blow.delivery == "unarmed" and scored > blow.successes:
            weapon = choose_weapon(defender, None)
            damage, margin = weapon_damage(defender, weapon), scored - blow.successes
            sure = modifiers(defender, SURE_DAMAGE, (CLOSE,))
            stats = weapon.stats
            riposte = Blow(
                successes=margin, needed=1, damage=damage, type=stats.type, tags=stats.tags, sure=sure
            )
            yield Reached(attacker.who, list(riposte.land(table, defender, attacker)))

    def _attempt(self, table: Table[WodFigure]) -> Attempt:
        defender = table.actor
        turn = None if self.dodge == "free" else FIRST_OF_TWO if self._splits(table) else defender.turn
        specialty = find_specialty(defender, self.specialty, TRAITS[self.way]) if self.specialty else None
        return replace(defence(defender, self.way, self.blow, turn, specialty), willpower=self.willpower)

    def _pay(self, table: Table[WodFigure]) -> Facts:
        defender = table.actor
        if self.dodge == "free":
            yield ActionWaived(defender.who, "free dodge")
        elif costs_no_action(defender, self.way):
            defender.turn.defences += 1
        else:
            if self._splits(table):
                defender.turn.actions = FIRST_OF_TWO.actions
            yield from use_action(table)

    def _splits(self, table: Table[WodFigure]) -> bool:
        return self.dodge == "split" and table.actor.turn.can_split and table.in_round(table.actor)
