"""An attack, up to the moment that the defender must answer it."""

from typing import ClassVar

from bot.rules.cards import Card, Tone
from bot.rules.common.attacks import attack_subject, require_target
from bot.rules.common.pools import checked_needed, find_specialty, successes
from bot.rules.modifiers import ATTACK, DAMAGE
from bot.rules.moves import Move, Odds, Question, Table
from bot.rules.terms import Term, modifier_terms, nonzero
from bot.rules.wod.actions import require_able, take_action
from bot.rules.wod.attack_odds import attack_odds
from bot.rules.wod.attempt import Attempt, adjustments, pool_rules
from bot.rules.wod.character import WodFigure, is_dead
from bot.rules.wod.dodge import Blow, answers
from bot.rules.wod.gear import Wielded, choose_weapon


class Attack(Move[WodFigure]):
    name: ClassVar[str] = "attack"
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

    def play(self, table: Table[WodFigure]) -> Card:
        attacker, defender = table.actor, table.target
        require_able(attacker)
        require_target(attacker, defender, is_dead)
        weapon = choose_weapon(attacker, self.weapon)
        attempt = self.attempt(attacker, weapon)
        notes = take_action(table)
        roll, lines = attempt.roll(table)
        needs = f" of {attempt.needed} needed" if attempt.needed > 1 else ""
        lines += [successes(roll.successes) + needs] if roll.successes else []
        subject = attack_subject(attacker, defender, weapon.label)
        if roll.botch:
            return Card("Botch", subject, lines + notes, tone=Tone.DIRE)
        if roll.successes < attempt.needed:
            return Card("Miss", subject, lines + notes, tone=Tone.BAD)
        blow = Blow(
            successes=roll.successes,
            needed=attempt.needed,
            damage=_damage(attacker, weapon),
            type=weapon.stats.type,
        )
        if offers := answers(table, defender, blow):
            table.ask(Question(defender, offers, attacker))
            # The card outlives the answer, so its words must stay true afterwards.
            spent = "" if defender.turn.left else " (no action left to dodge)"
            lines.append(f"Damage follows {defender}'s answer{spent}.")
            return Card("Hit", subject, lines + notes, tone=Tone.GOOD)
        landed = blow.land(table, attacker, defender)
        return Card(landed.title, subject, lines + landed.lines + notes, tone=landed.tone)

    def odds(self, table: Table[WodFigure]) -> Odds:
        attacker, defender = table.actor, table.maybe_target
        require_able(attacker)
        require_target(attacker, defender, is_dead)
        weapon = choose_weapon(attacker, self.weapon)
        attempt = self.attempt(attacker, weapon)
        attempt.check(table)
        subject = attack_subject(attacker, defender, weapon.label)
        return attack_odds(table, subject, attempt, _damage(attacker, weapon), weapon.stats.type)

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
        return Attempt(terms, pool_rules(attacker.house), needed, self.willpower)


def _damage(attacker: WodFigure, weapon: Wielded) -> list[Term]:
    strength = [attacker.trait("strength")] if weapon.stats.adds_strength else []
    return [
        *strength,
        *nonzero(attacker.term(weapon.label, weapon.stats.damage)),
        *attacker.modifiers(DAMAGE),
    ]
