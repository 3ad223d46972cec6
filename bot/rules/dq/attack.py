"""`/dq attack`: one strike, from the roll to the marked sheet."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import ClassVar

from bot.dice.odds import Distribution
from bot.errors import RefusalError
from bot.rules.cards import Card, Tone
from bot.rules.common.attacks import attack_subject, hit_title, require_target
from bot.rules.common.gear import weapons_in_hand
from bot.rules.dq import actions
from bot.rules.dq.character import DqFigure, dexterity, is_dead
from bot.rules.dq.gear import Wielded, choose_weapon, has_technique, wielded
from bot.rules.dq.health import ENDURANCE, FATIGUE, drops, effective
from bot.rules.dq.percentile import D10, D100, rolled_line
from bot.rules.dq.stance import draw
from bot.rules.dq.strike import BREAKS, PRECISION_STEP, Facing, Landing, Strike
from bot.rules.health import Harm
from bot.rules.moves import Move, Odds, Table
from bot.rules.sheet import Place
from bot.rules.terms import total
from bot.words.markup import bold
from bot.words.sums import arithmetic

_GRIEVOUS_ROLLS: Mapping[str | None, range] = MappingProxyType(
    {"a": range(1, 21), "b": range(21, 81), "c": range(70, 101)}
)
_TAKES: Mapping[str, str] = MappingProxyType(
    {
        actions.STRIKING: "A pulse allows one strike, or with Two Weapons one for each hand. "
        "Wait for the next. A GM can give the command for you.",
        actions.READYING: "Readying a weapon and striking in one pulse takes Quick Draw with that weapon. "
        "Ready it with /gear equip, and strike in the next. A GM can give the command for you.",
    }
)
"""Why a player can't strike in a pulse that was spent so."""


def strike_barred_by(figure: DqFigure, weapon: Wielded) -> str:
    """What has spent the pulse, so far as a strike with this goes. Empty if it can strike."""
    turn = figure.turn
    if turn.strikes and not _has_second_strike(figure, weapon):
        return actions.STRIKING
    drawn_quickly = weapon.label in turn.drawn and has_technique(figure, weapon, "Quick Draw")
    return actions.READYING if turn.drawn and not drawn_quickly else turn.spent_on


def next_weapon(figure: DqFigure, typed: str | None = None) -> Wielded:
    """The one meant. Between the strikes of Two Weapons, that is the one yet to strike, if it fits."""
    chosen = choose_weapon(figure, typed)
    held = (wielded(figure, item) for item in weapons_in_hand(figure))
    fitting = (weapon for weapon in held if not typed or weapon.label == chosen.label)
    return next((weapon for weapon in fitting if _has_second_strike(figure, weapon)), chosen)


def _has_second_strike(figure: DqFigure, weapon: Wielded) -> bool:
    turn = figure.turn
    if turn.strikes != 1 or _hand(weapon) is turn.struck_from:
        return False
    first = figure.sheet.held(turn.struck_from)
    paired = first is not None and wielded(figure, first).skill == weapon.skill
    return paired and has_technique(figure, weapon, "Two Weapons")


def _hand(weapon: Wielded) -> Place:
    return (weapon.item and weapon.item.place) or Place.MAIN_HAND


def _harm(strike: Strike, landing: Landing, die: int) -> Harm:
    direct = landing != "hit"
    return Harm(amount=total(strike.damage(die)), type=ENDURANCE if direct else FATIGUE, exact=direct)


class Attack(Move[DqFigure]):
    name: ClassVar[str] = "attack"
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

    def play(self, table: Table[DqFigure]) -> Card:
        actions.require_able(table.actor)
        strike = self._strike(table)
        notes = self._take_action(table, strike.weapon)
        roll = table.roll_die(D100)
        card = Card("Miss", self._subject(strike), [rolled_line(roll), *strike.lines()], tone=Tone.BAD)
        if (landing := strike.landing(roll)) != "miss":
            _hit(table, strike, landing, card)
        elif roll >= BREAKS:
            _fumble(table, strike, roll, card)
        if self.thrown and strike.weapon.item and not strike.weapon.stats.only_ranged:
            strike.weapon.item.place = None
        card.lines += notes
        return card

    def odds(self, table: Table[DqFigure]) -> Odds:
        strike = self._strike(table)
        landings = [strike.landing(roll) for roll in range(1, D100 + 1)]
        hit, direct = D100 - landings.count("miss"), landings.count("endurance") + landings.count("grievous")
        odds = Odds(self._subject(strike), {"Hit": hit / D100, "Endurance": direct / D100}, strike.lines())
        if strike.weapon.stats.damage is None:
            return odds
        ways: tuple[tuple[Landing, int], ...] = (("hit", hit - direct), ("endurance", direct))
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

    @staticmethod
    def _take_action(table: Table[DqFigure], weapon: Wielded) -> list[str]:
        actor, notes = table.actor, []
        if weapon.item and weapon.item.place is None:
            notes.append(draw(actor, weapon.item))
        spent = strike_barred_by(actor, weapon)
        notes += actions.further_action(table, spent, _TAKES.get(spent, ""))
        actor.turn.strikes += 1
        actor.turn.struck_from = _hand(weapon)
        actions.stop_evading(actor)
        return notes

    @staticmethod
    def _subject(strike: Strike) -> str:
        return attack_subject(strike.attacker, strike.target, strike.weapon.label)


def _hit(table: Table[DqFigure], strike: Strike, landing: Landing, card: Card) -> None:
    card.title, card.tone = "Hit", Tone.GOOD
    grievous = False
    if landing == "grievous":
        roll, injuries = table.roll_die(D100), _GRIEVOUS_ROLLS[strike.weapon.stats.injury_class]
        grievous = roll in injuries
        verdict = f"{bold('Grievous injury')}, for the GM's table" if grievous else "Not grievous"
        card.lines.append(f"{rolled_line(roll)} for {injuries[0]}–{injuries[-1]}: {verdict}")
    if strike.weapon.stats.damage is None:
        card.lines.append("What it does is for the GM to say: see /damage.")
        return
    die = table.roll_die(D10)
    outcome, lines = table.deliver(strike.target, _harm(strike, landing, die), strike.attacker)
    card.title = hit_title(outcome) + ", grievous" * grievous
    armour_note = "" if landing == "hit" else ", past armour"
    card.lines += [arithmetic("Damage", strike.damage(die)) + armour_note, *lines]


def _fumble(table: Table[DqFigure], strike: Strike, roll: int, card: Card) -> None:
    attacker, item = strike.attacker, strike.weapon.item
    if item is None:
        return
    chance, grip = 3 * total(dexterity(attacker)), table.roll_die(D100)
    rolled = f"{rolled_line(grip)}{attacker.private(f' for {chance}% (3×MD)')}: {item.label}"
    if grip <= chance:
        card.lines.append(f"{rolled} nearly {'breaks' if roll == BREAKS else 'falls'}")
        return
    card.tone = Tone.DIRE
    if roll == BREAKS:
        attacker.sheet.gear = [other for other in attacker.sheet.gear if other is not item]
        card.title = "Miss: weapon broken"
        card.lines.append(f"{rolled} breaks, and is off the sheet")
    else:
        item.place = None
        card.title = "Miss: weapon dropped"
        card.lines.append(f"{rolled} falls, and must be readied again")
