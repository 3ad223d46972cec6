"""Attacking with a weapon or bare hands, against Defense."""

from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.common.attacks import take_up
from bot.rules.common.pools import Pool, find_specialty
from bot.rules.dnd import actions, character
from bot.rules.dnd.attempt import Extra, Spending, prepare
from bot.rules.dnd.benefits import Feature, To, When, with_weapon
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.facts import Denial, Undefended
from bot.rules.dnd.gear import Wielded, choose_weapon
from bot.rules.dnd.strike import Strike, sized_up
from bot.rules.editing import find_trait
from bot.rules.facts import Facts
from bot.rules.facts.shared import Attacks
from bot.rules.moves import Move, Odds, Role, Table
from bot.rules.sheet import Item
from bot.rules.terms import Term, negated, nonzero, total

WILLPOWER_DEFENSE = 2
CLOSE_COMBAT = ("brawl", "weaponry")
_ALL_OUT_DICE = 2
_SMALL = 1


class Attack(Move[DndFigure]):
    name: ClassVar[str] = "attack"
    role: ClassVar[Role] = Role.ATTACK
    text_option: ClassVar[str | None] = "weapon"
    carried_over: ClassVar[tuple[str, ...]] = ("specialty",)

    weapon: str | None = None
    willpower: Spending | None = None
    specialty: str | None = None
    all_out: bool = False
    surprise: bool = False
    thrown: bool = False
    modifier: Extra = 0

    @property
    def belongs_on_own_turn(self) -> bool:
        return True

    def check(self, table: Table[DndFigure]) -> None:
        actor, _ = table.actor, table.target
        actions.require_action(actor)
        self._foreseen(table).attempt.check()

    def play(self, table: Table[DndFigure]) -> Facts:
        actor, target = table.actor, table.target
        weapon = choose_weapon(actor, self.weapon)
        yield Attacks(actor.who, target.who, weapon.label)
        if stowed := _stowed(weapon):
            yield take_up(actor, stowed)
        strike = self._strike(table, weapon)
        yield from strike.attempt.pay()
        yield from actions.take_action(actor)
        actor.turn.all_out |= self.all_out
        self._wear_down(target, weapon)
        yield from strike.land(table)

    def odds(self, table: Table[DndFigure]) -> Odds:
        target, weapon = table.maybe_target, choose_weapon(table.actor, self.weapon)
        opening = Attacks(table.actor.who, target.who if target else None, weapon.label)
        return self._foreseen(table).odds(table, opening)

    def _foreseen(self, table: Table[DndFigure]) -> Strike:
        """A stowed weapon is taken up on a copy, since the shield that it may put away bears on the pool."""
        if _stowed(choose_weapon(table.actor, self.weapon)):
            table = table.rehearsal()
        weapon = choose_weapon(table.actor, self.weapon)
        if stowed := _stowed(weapon):
            take_up(table.actor, stowed)
        return self._strike(table, weapon)

    def _wear_down(self, target: DndFigure, weapon: Wielded) -> None:
        target.turn.attacks_met += 1
        if not (weapon.stats.ranged or self._denial(target)):
            target.state.defending = target.state.dodging = False

    def _strike(self, table: Table[DndFigure], weapon: Wielded) -> Strike:
        actor, target = table.actor, table.maybe_target
        skill = self._skill(actor, weapon)
        denial = self._denial(target) if target else None
        holds = {
            When.ATTACK: True,
            When.UNARMED: weapon.item is None,
            When.RANGED: weapon.stats.ranged,
            When.THROWN: skill == "athletics",
            When.ALL_OUT: self.all_out,
            When.DEFENSELESS_TARGET: denial is not None,
        }
        circumstances = sized_up(actor, target) | {when for when, true in holds.items() if true}
        if weapon.item:
            circumstances |= {with_weapon(weapon.item.base), with_weapon(weapon.item.label)}
        pool = self._pool(actor, weapon, skill)
        attempt = prepare(table, actor, pool, self.willpower, self.modifier, circumstances)
        attempt.again = weapon.stats.again
        attempt.terms += attempt.benefits(To.ATTACK) + nonzero(Term("all-out", _ALL_OUT_DICE * self.all_out))
        if target and (denial or weapon.stats.ranged):
            attempt.remarks.append(Undefended(target.who, denial or "ranged"))
        elif target:
            attempt.terms += negated(defense(target))
        return Strike(attempt, weapon.stats.type, "physical")

    def _skill(self, actor: DndFigure, weapon: Wielded) -> str:
        if self.thrown and (weapon.item is None or weapon.stats.ranged):
            raise RefusalError("Only a hand weapon can be thrown. Name one in the weapon option.")
        skill = "athletics" if self.thrown else weapon.stats.skill
        if self.all_out and skill not in CLOSE_COMBAT:
            raise RefusalError("An all-out attack is made with Brawl or Weaponry, not from a distance.")
        if skill != "weaponry":
            actions.require_calm(actor, f"attack with {skill.capitalize()}")
        return skill

    def _pool(self, actor: DndFigure, weapon: Wielded, skill: str) -> Pool:
        attribute = "strength" if skill in CLOSE_COMBAT else "dexterity"
        lead = actor.trait(attribute)
        light = skill == "weaponry" and weapon.stats.size <= _SMALL and not character.shield(actor)
        finesse = character.granted_by(actor, Feature.FINESSE)
        if light and finesse and actor.rating("dexterity") > lead.value:
            attribute, lead = "dexterity", actor.term(f"Dexterity ({finesse})", actor.rating("dexterity"))
        terms = [lead, actor.trait(skill)]
        if weapon.item:
            terms.append(actor.term(weapon.item.label, weapon.stats.dice))
        specialty = find_specialty(actor, self.specialty, [skill]) if self.specialty else None
        return Pool(terms, [find_trait(actor, attribute), find_trait(actor, skill)], [], specialty)

    def _denial(self, target: DndFigure) -> Denial | None:
        """Why the target is denied its Defense, if it is."""
        if self.surprise or character.under_effect(target, "surprised"):
            return "surprised"
        if character.is_down(target) or character.under_effect(target, "helpless"):
            return "helpless"
        return "all-out" if target.turn.all_out else None


def _stowed(weapon: Wielded) -> Item | None:
    return weapon.item if weapon.item and not weapon.item.place else None


def defense(figure: DndFigure) -> list[Term]:
    """Against the next attack that Defense counts against."""
    terms = character.defense_terms(figure)
    terms += nonzero(figure.term("at least 0", max(0, -total(terms))))
    if figure.turn.dodging or figure.state.dodging:
        terms.append(figure.term("dodging", total(terms)))
    terms += nonzero(figure.term("earlier attacks", -min(figure.turn.attacks_met, total(terms))))
    return terms + nonzero(figure.term("Willpower for Defense", WILLPOWER_DEFENSE * figure.state.defending))
