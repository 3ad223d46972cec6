"""An attack, up to the moment that the defender must answer it."""

from typing import ClassVar

from bot.rules.common.attacks import require_target
from bot.rules.common.pools import checked_needed, find_specialty
from bot.rules.facts import Facts
from bot.rules.facts.shared import Attacks, Hit, Missed
from bot.rules.modifiers import ATTACK, DAMAGE
from bot.rules.moves import Move, Odds, Question, Role, Table
from bot.rules.terms import Term, modifier_terms, nonzero
from bot.rules.wod.actions import require_able, require_action, take_action
from bot.rules.wod.attack_odds import attack_odds
from bot.rules.wod.attempt import Attempt, adjustments, pool_rules
from bot.rules.wod.character import WodFigure, is_dead
from bot.rules.wod.dodge import Blow, answers
from bot.rules.wod.facts import AwaitsAnswer, Scored
from bot.rules.wod.gear import Wielded, choose_weapon


class Attack(Move[WodFigure]):
    name: ClassVar[str] = "attack"
    role: ClassVar[Role] = Role.ATTACK
    text_option: ClassVar[str | None] = "weapon"
    carried_over: ClassVar[tuple[str, ...]] = ("specialty",)

    weapon: str | None = None
    needed: int | None = None
    willpower: bool = False
    specialty: str | None = None
    modifier: int = 0

    @property
    def belongs_on_own_turn(self) -> bool:
        return True

    def check(self, table: Table[WodFigure]) -> None:
        _require_opponents(table.actor, table.target)
        attempt = self.attempt(table.actor, choose_weapon(table.actor, self.weapon))
        require_action(table)
        attempt.check(table)

    def play(self, table: Table[WodFigure]) -> Facts:
        attacker, defender = table.actor, table.target
        weapon = choose_weapon(attacker, self.weapon)
        attempt = self.attempt(attacker, weapon)
        yield Attacks(attacker.who, defender.who, weapon.label)
        yield from take_action(table)
        roll = yield from attempt.roll(table)
        yield Scored(attacker.who, roll.successes, attempt.needed)
        if roll.successes < attempt.needed:
            yield Missed(attacker.who, roll.botch)
            return
        damage = _damage(attacker, weapon)
        blow = Blow(successes=roll.successes, needed=attempt.needed, damage=damage, type=weapon.stats.type)
        yield from _threaten(table, defender, blow)

    def odds(self, table: Table[WodFigure]) -> Odds:
        attacker, defender = table.actor, table.maybe_target
        _require_opponents(attacker, defender)
        weapon = choose_weapon(attacker, self.weapon)
        attempt = self.attempt(attacker, weapon)
        attempt.check(table)
        attacks = Attacks(attacker.who, defender.who if defender else None, weapon.label)
        return attack_odds(table, attacks, attempt, _damage(attacker, weapon), weapon.stats.type)

    def attempt(self, attacker: WodFigure, weapon: Wielded) -> Attempt:
        traits = ("dexterity", weapon.stats.ability)
        specialty = find_specialty(attacker, self.specialty, traits) if self.specialty else None
        terms = [
            *map(attacker.trait, traits),
            *modifier_terms(self.modifier),
            *adjustments(attacker, traits, specialty),
            *attacker.modifiers(ATTACK),
            *attacker.turn.penalty,
        ]
        needed = weapon.stats.needed if self.needed is None else checked_needed(self.needed)
        return Attempt(attacker.who, terms, pool_rules(attacker.house), needed, self.willpower)


def _require_opponents(attacker: WodFigure, defender: WodFigure | None) -> None:
    require_able(attacker)
    require_target(attacker, defender, is_dead)


def _threaten(table: Table[WodFigure], defender: WodFigure, blow: Blow) -> Facts:
    """The blow waits for the defender's answer, or lands at once if there can be none."""
    attacker = table.actor
    if offers := answers(table, defender, blow):
        table.ask(Question(defender, offers, attacker))
        yield Hit(attacker.who)
        yield AwaitsAnswer(defender.who, has_action=defender.turn.left > 0)
    else:
        yield from blow.land(table, attacker, defender)


def _damage(attacker: WodFigure, weapon: Wielded) -> list[Term]:
    strength = [attacker.trait("strength")] if weapon.stats.adds_strength else []
    return [
        *strength,
        *nonzero(attacker.term(weapon.label, weapon.stats.damage)),
        *attacker.modifiers(DAMAGE),
    ]
