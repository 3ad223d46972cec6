"""`/dq attack`: one strike, from the roll to the marked sheet."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import ClassVar

from bot.dice.odds import Distribution
from bot.errors import RefusalError
from bot.rules.common.attacks import require_target
from bot.rules.dq import actions, facts
from bot.rules.dq.character import DqFigure, dexterity, is_dead
from bot.rules.dq.gear import Wielded, has_technique
from bot.rules.dq.hands import next_weapon, require_strike, take_strike
from bot.rules.dq.health import ENDURANCE, FATIGUE, drops, effective
from bot.rules.dq.percentile import D10, D100, require_modifier
from bot.rules.dq.strike import BREAKS, PRECISION_STEP, Facing, Strike
from bot.rules.facts import Facts, Yielding
from bot.rules.facts.shared import Hit, Missed
from bot.rules.health import Harm
from bot.rules.moves import Move, Odds, Role, Table
from bot.rules.sheet import Item
from bot.rules.terms import total

_GRIEVOUS_ROLLS: Mapping[str | None, range] = MappingProxyType(
    {"a": range(1, 21), "b": range(21, 81), "c": range(70, 101)}
)


def _harm(strike: Strike, landing: facts.Landing, die: int) -> Harm:
    direct = landing != "hit"
    return Harm(amount=total(strike.damage(die)), type=ENDURANCE if direct else FATIGUE, exact=direct)


class Attack(Move[DqFigure]):
    name: ClassVar[str] = "attack"
    role: ClassVar[Role] = Role.ATTACK
    text_option: ClassVar[str | None] = "weapon"

    weapon: str | None = None
    facing: Facing = "front"
    surprise: bool = False
    precision: int = 0
    thrown: bool = False
    modifier: int = 0

    @property
    def belongs_on_own_turn(self) -> bool:
        return True

    def check(self, table: Table[DqFigure]) -> None:
        actions.require_action(table)
        require_strike(table, self._strike(table).weapon)

    def play(self, table: Table[DqFigure]) -> Facts:
        strike = self._strike(table)
        attacker, weapon = strike.attacker.who, strike.weapon
        yield strike.opening()
        yield from take_strike(table, weapon)
        roll = table.roll_die(D100)
        landing = strike.landing(roll)
        yield facts.StrikeRolled(attacker, roll, landing)
        yield from strike.workings()
        if landing == "miss":
            yield Missed(attacker)
            yield from _fumble(table, weapon.item, roll)
        else:
            yield Hit(attacker)
            yield from _hit(table, strike, landing)
        if self.thrown and weapon.item and not weapon.stats.only_ranged:
            weapon.item.place = None

    def odds(self, table: Table[DqFigure]) -> Odds:
        strike = self._strike(table)
        landings = [strike.landing(roll) for roll in range(1, D100 + 1)]
        hit, direct = D100 - landings.count("miss"), landings.count("endurance") + landings.count("grievous")
        odds = Odds(
            chances={"Hit": hit / D100, "Endurance": direct / D100},
            facts=[strike.opening(), *strike.workings()],
        )
        if strike.weapon.stats.damage is None:
            return odds
        ways: tuple[tuple[facts.Landing, int], ...] = (("hit", hit - direct), ("endurance", direct))
        blows = [
            (_harm(strike, landing, die), rolls / D100 / D10)
            for landing, rolls in ways
            for die in range(1, D10 + 1)
        ]
        odds.chances["Drop"] = sum(chance for harm, chance in blows if drops(strike.target, harm))
        dealt = [(Distribution.certain(effective(strike.target, harm)), chance) for harm, chance in blows]
        odds.spread = Distribution.mixture([(Distribution.certain(0), (D100 - hit) / D100), *dealt])
        odds.spread_of = "Damage"
        return odds

    def _strike(self, table: Table[DqFigure]) -> Strike:
        attacker, target = table.actor, table.target
        require_target(attacker, target, is_dead)
        require_modifier(self.modifier)
        weapon = next_weapon(attacker, self.weapon)
        if self.thrown and "r" not in weapon.stats.use:
            raise RefusalError(f"There is no throwing {weapon.label}. Leave out the thrown option.")
        if self.precision:
            self._check_precision(attacker, weapon)
        ranged = self.thrown or weapon.stats.only_ranged
        return Strike(
            attacker, target, weapon, self.facing, self.surprise, self.precision, ranged, self.modifier
        )

    def _check_precision(self, attacker: DqFigure, weapon: Wielded) -> None:
        if not has_technique(attacker, weapon, "Precision Strike"):
            raise RefusalError(
                f"{attacker} hasn't learned Precision Strike with {weapon.label}. "
                "It takes a sword at rank 10, and then /sheet add category:technique."
            )
        most = weapon.stats.chance // PRECISION_STEP * PRECISION_STEP
        if self.precision % PRECISION_STEP or not 0 < self.precision <= most:
            raise RefusalError(
                f"Precision gives up base chance in tens: from 10 to {most} here, not {self.precision}."
            )


def _hit(table: Table[DqFigure], strike: Strike, landing: facts.Landing) -> Facts:
    grievous = landing == "grievous" and (yield from _roll_for_injury(table, strike))
    yield from _deal_damage(table, strike, landing)
    if grievous:
        yield facts.GrievouslyInjured(strike.target.who)


def _roll_for_injury(table: Table[DqFigure], strike: Strike) -> Yielding[bool]:
    injuries = _GRIEVOUS_ROLLS[strike.weapon.stats.injury_class]
    injury = facts.InjuryRolled(strike.target.who, table.roll_die(D100), injuries[0], injuries[-1])
    yield injury
    return injury.grievous


def _deal_damage(table: Table[DqFigure], strike: Strike, landing: facts.Landing) -> Facts:
    if strike.weapon.stats.damage is None:
        yield facts.DamageLeftToGm(strike.target.who)
        return
    die = table.roll_die(D10)
    harm = _harm(strike, landing, die)
    yield facts.StrikeDamage(strike.attacker.who, strike.damage(die), past_armour=harm.exact)
    yield from table.land(strike.target, harm, strike.attacker)


def _fumble(table: Table[DqFigure], item: Item | None, roll: int) -> Facts:
    if item is None or roll < BREAKS:
        return
    attacker, breaks = table.actor, roll == BREAKS
    chance, grip = 3 * total(dexterity(attacker)), table.roll_die(D100)
    held = grip <= chance
    yield facts.Fumbled(attacker.who, item.label, "break" if breaks else "drop", grip, chance, held)
    if held:
        return
    if breaks:
        attacker.sheet.gear = [other for other in attacker.sheet.gear if other is not item]
    else:
        item.place = None
