"""Taking damage through armour, soak and rage; healing; and what each period of rest brings back."""

from dataclasses import dataclass

from bot import limits
from bot.dice.distribution import Distribution
from bot.dice.odds import pool_odds
from bot.dice.pools import SIDES, PoolRules, roll_pool
from bot.dice.source import RollDie
from bot.rules.clocks import Convalescence, read_clocks
from bot.rules.common.track import DAMAGE_TYPES, LIGHTEST_FIRST, Wounds, clear_marks
from bot.rules.dnd import character, grapple, track
from bot.rules.dnd.attempt import SUCCESS_ON, aura
from bot.rules.dnd.benefits import To, When, tagged
from bot.rules.dnd.character import DndFigure, benefits
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.facts import (
    ArmourRolled,
    Disarmed,
    Heartened,
    Reset,
    Slain,
    Slept,
    SlotsCleared,
    SoakLost,
    SoakRolled,
    Stopped,
)
from bot.rules.dnd.gear import armour_roll, held_weapons
from bot.rules.dnd.rage import offer_rage
from bot.rules.facts import Facts, Yielding
from bot.rules.facts.shared import Damaged
from bot.rules.health import Harm, Health, HealthRules, Rest
from bot.rules.moves import Table
from bot.rules.terms import Term, total

_ARMOUR = PoolRules(SIDES, again=None)
_SOAK = PoolRules(SUCCESS_ON, again=None)
_HOURS_IN_COMPANY = 8
_WORDS = ("Unhurt", "Lightly hurt", "Hurt", "Badly hurt")
"""With no box marked, then by thirds of the track."""


@dataclass
class Protection:
    """All that stands between a figure and one blow, in the order that it counts."""

    figure: DndFigure
    circumstances: set[str]
    armour_dice: int
    armour_stops: list[Term]
    soak: list[Term]
    reduction: list[Term]

    @property
    def soak_dice(self) -> int:
        return max(0, min(total(self.soak), limits.POOL))

    def roll(self, roll_die: RollDie) -> Yielding[list[Term]]:
        """Returns what is stopped."""
        who, stopped = self.figure.who, []
        if self.armour_dice:
            armour = roll_pool(self.armour_dice, _ARMOUR, roll_die)
            yield ArmourRolled(who, armour.dice, holds=bool(armour.successes))
            stopped += self.armour_stops if armour.successes else []
        if self.soak_dice:
            soak = roll_pool(self.soak_dice, _SOAK, roll_die)
            yield SoakRolled(who, soak.dice, self.soak)
            stopped.append(Term("soak", soak.successes))
        elif self.soak:
            yield SoakLost(who, self.soak)
        return stopped + self.reduction

    def odds(self) -> Distribution:
        holds = pool_odds(self.armour_dice, _ARMOUR).successes
        armour = holds.map(lambda tens: total(self.armour_stops) if tens else 0)
        return armour + pool_odds(self.soak_dice, _SOAK).successes + total(self.reduction)


def protection(
    table: Table[DndFigure], figure: DndFigure, harm: Harm, attacker: DndFigure | None
) -> Protection:
    circumstances = {f"{harm.source} damage", *tagged([harm.type, *harm.tags])}
    if attacker and character.is_marked(attacker, "evil"):
        circumstances.add(When.EVIL_ATTACKER)
    dice, stops = armour_roll(figure) if harm.source == "physical" else (0, [])
    if Tag.PIERCING in harm.tags and total(stops):
        stops = [*stops, Term("pierced", -1)]
    soak, reduction = (benefits(figure, to, circumstances) for to in (To.SOAK, To.REDUCTION))
    if total(soak) > 0:
        soak += aura(table, figure, attacker)
    return Protection(figure, circumstances, dice, stops, soak, reduction)


def wound(table: Table[DndFigure], figure: DndFigure, harm: Harm, attacker: DndFigure | None) -> Facts:
    guard = protection(table, figure, harm, attacker)
    stopped = (yield from guard.roll(table.roll_die)) if harm.amount > 0 and not harm.exact else []
    taken = max(0, harm.amount - total(stopped))
    if stopped:
        yield Stopped.off(figure.who, harm.amount, stopped)
    before = track.copied(figure.state)
    track.set_wounds(figure.state, track.with_damage(before, character.health(figure), taken, harm.type))
    yield Damaged(figure.who, {harm.type: taken})
    if character.is_down(figure):
        yield from grapple.release(table, figure, attacker)
    if taken and not harm.exact:
        offer_rage(table, figure, before, Harm(amount=taken, type=harm.type), guard.circumstances)


def describe(figure: DndFigure) -> Health:
    state, boxes, penalty = figure.state, character.health(figure), character.wound_penalty(figure)
    if character.is_down(figure):
        dead = character.is_dead(figure)
        return Health("Dead" if dead else "Dying", state.boxes(boxes), down=True, dead=dead, left=0)
    if state.marked >= boxes:
        word = "May pass out"
    else:
        word = _WORDS[bool(state.marked) + (state.marked * 3 > boxes) + (state.marked * 3 >= boxes * 2)]
    return Health(word, state.boxes(boxes, penalty), left=1 - state.marked / max(1, boxes))


def rest(figure: DndFigure, taken: Rest[DndFigure]) -> Facts:
    """A night or a session also ends the scene."""
    state = figure.state
    if state.raging:
        yield Reset(figure.who, "raging")
    if state.raged:
        yield Reset(figure.who, "raged")
    state.raging = state.raged = state.defending = state.dodging = state.lent = False
    if taken.period == "night":
        yield from _sleep(figure, taken)
    if taken.period == "session" and state.refreshed:
        state.refreshed = False
        yield Reset(figure.who, "refreshed")
    if taken.period == "session" and state.inspired:
        state.inspired = False
        yield Reset(figure.who, "inspired")


def _sleep(figure: DndFigure, taken: Rest[DndFigure]) -> Facts:
    state = figure.state
    lacking = character.willpower(figure) - state.willpower
    company = taken.company if lacking > 1 and (taken.hours or _HOURS_IN_COMPANY) >= _HOURS_IN_COMPANY else ()
    offered = [benefits(ally, To.ALLIES_REST) for ally in company if not character.is_down(ally)]
    cheer = max([[], *offered], key=total)
    gain = min(1 + total(cheer), lacking)
    if gain > 0 and not character.is_dead(figure):
        state.willpower += gain
        named = [term.name for term in cheer if gain > 1 and not term.secret]
        yield Slept(figure.who, gain, state.willpower, named)
    if state.spells:
        yield SlotsCleared(figure.who, len(state.spells))
        state.spells = []


def _marks(figure: DndFigure) -> list[str]:
    held = [benefactor.name.lower() for benefactor, _ in figure.book.benefactors(figure.sheet)]
    return [*held, "dying"] if character.is_down(figure) else held


def _disarm(_: Table[DndFigure], figure: DndFigure, __: DndFigure | None) -> Facts:
    for weapon in held_weapons(figure)[:1]:
        weapon.place = None
        yield Disarmed(figure.who, weapon.label)


def _slay(table: Table[DndFigure], figure: DndFigure, slayer: DndFigure | None) -> Facts:
    track.set_wounds(figure.state, Wounds(aggravated=character.health(figure)))
    yield Slain(figure.who)
    yield from grapple.release(table, figure, slayer)


def _hearten(_: Table[DndFigure], figure: DndFigure, __: DndFigure | None) -> Facts:
    gain = int(figure.state.willpower < character.willpower(figure))
    figure.state.willpower += gain
    yield Heartened(figure.who, gain)


HEALTH_RULES = HealthRules[DndFigure](
    DAMAGE_TYPES,
    describe,
    wound,
    clear_marks,
    rest,
    down=character.is_down,
    convalescence=Convalescence(
        read_clocks("dnd"),
        wounds=lambda figure: {type_: figure.state.marks(type_) for type_ in LIGHTEST_FIRST},
        close=lambda figure, type_: figure.state.mark(type_, -1),
        marks=_marks,
        tallies=(Slept,),
    ),
    deeds={
        "hold": grapple.hold,
        "release": grapple.release,
        "disarm": _disarm,
        "death": _slay,
        "courage": _hearten,
    },
)
