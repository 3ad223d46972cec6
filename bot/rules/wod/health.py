"""Soak, damage dice, the health track and rest."""

from dataclasses import replace

from bot import limits
from bot.dice.pools import PoolRules, roll_pool
from bot.rules.clocks import Convalescence, read_clocks
from bot.rules.common.track import DAMAGE_TYPES, LIGHTEST_FIRST, clear_marks
from bot.rules.facts import Facts, Yielding
from bot.rules.facts.shared import Damaged, Summed
from bot.rules.health import Harm, Healing, Health, HealthRules, Rest
from bot.rules.moves import Table
from bot.rules.switches import HouseRules
from bot.rules.terms import total
from bot.rules.wod.attempt import pool_rules
from bot.rules.wod.character import (
    WodFigure,
    is_bane,
    is_down,
    kind_of,
    levels_left,
    mendable,
    soak,
    wound_penalty,
)
from bot.rules.wod.facts import (
    AlreadyDead,
    DamageRolled,
    ParadoxFaded,
    PoolChanged,
    RegainedWillpower,
    Revived,
    TrackOverflowed,
)
from bot.rules.wod.grappling import let_go
from bot.rules.wod.guns import reload
from bot.rules.wod.haste import celerity, extra_action
from bot.rules.wod.pools import own_pools
from bot.rules.wod.switches import DAMAGE_TENS, MAGIC_LEVELS

ALL_BUT_AGGRAVATED = "bashing or lethal"
_WEEK = 7


def describe(figure: WodFigure) -> Health:
    state, levels = figure.state, figure.book.levels
    word = "Dead" if state.dead else levels[state.marked - 1].name if state.marked else "Unhurt"
    penalty = 0 if is_down(figure) else total(wound_penalty(figure))
    left = 1 - state.marked / len(levels)
    return Health(word, state.boxes(len(levels), penalty), is_down(figure), state.dead, left)


def damage_rules(house: HouseRules) -> PoolRules:
    rules = pool_rules(house)
    return rules if house[DAMAGE_TENS] else replace(rules, again=None)


def damage_dice(pool: int, soaked: int) -> int:
    """Soak takes dice away before they are rolled, but never the last."""
    return min(max(pool - max(soaked, 0), 1), limits.POOL)


def is_in_levels(harm: Harm, house: HouseRules) -> bool:
    """Whether a pool is to be marked as it stands, less soak."""
    return harm.source == "magic" and house[MAGIC_LEVELS]


def wound(table: Table[WodFigure], figure: WodFigure, harm: Harm, attacker: WodFigure | None) -> Facts:
    if figure.state.dead:
        yield AlreadyDead(figure.who)
        return
    if is_bane(figure, harm.tags):
        harm = harm.model_copy(update={"type": "aggravated"})
    levels = (yield from _roll_damage(table, figure, harm, attacker)) if harm.pool else harm.amount
    yield Damaged(figure.who, {harm.type: levels})
    yield from _mark(figure, harm.type, levels)
    if is_down(figure):
        yield from let_go(table, figure)


def _roll_damage(
    table: Table[WodFigure], figure: WodFigure, harm: Harm, attacker: WodFigure | None
) -> Yielding[int]:
    soaking = [] if harm.exact else soak(figure, harm.type, harm.tags)
    in_levels = is_in_levels(harm, table.house)
    if harm.terms:
        of = "damage" if in_levels else "damage dice"
        yield Summed(attacker.who if attacker else None, of, list(harm.terms))
    if soaking:
        yield Summed(figure.who, "soak", soaking)
    if in_levels:
        return max(0, harm.amount - max(total(soaking), 0))
    roll = roll_pool(damage_dice(harm.amount, total(soaking)), damage_rules(table.house), table.roll_die)
    yield DamageRolled(figure.who, roll, harm.amount, total(soaking))
    return roll.successes + harm.sure


def _mark(figure: WodFigure, damage_type: str, levels: int) -> Facts:
    """Past a full track each level worsens a bashing mark, and with none left it kills."""
    state = figure.state
    fitting = min(levels, levels_left(figure))
    state.mark(damage_type, fitting)
    worsened = min(levels - fitting, state.bashing)
    worse = "aggravated" if damage_type == "aggravated" else "lethal"
    state.mark("bashing", -worsened)
    state.mark(worse, worsened)
    fatal = damage_type == "aggravated" or not kind_of(figure).torpor
    state.dead = fatal and levels > fitting + worsened
    if worsened:
        yield TrackOverflowed(figure.who, worsened, worse)


def heal(figure: WodFigure, healing: Healing) -> Facts:
    """Even death can be taken back, because the table has the last word."""
    if healing.type == ALL_BUT_AGGRAVATED:
        healing = Healing(restored=min(healing.restored, figure.state.bashing + figure.state.lethal))
    yield from clear_marks(figure, healing)
    if figure.state.dead:
        figure.state.dead = False
        yield Revived(figure.who)


def mend(_table: Table[WodFigure], figure: WodFigure, _cause: WodFigure | None) -> Facts:
    if mendable(figure):
        yield from clear_marks(
            figure, Healing(restored=1, type="lethal" if figure.state.lethal else "bashing")
        )


def _regenerate(figure: WodFigure, *, overnight: bool) -> Facts:
    """The lightest wounds go first, so the one level more is an aggravated one."""
    if levels := min(mendable(figure) + overnight, figure.state.marked):
        yield from clear_marks(figure, Healing(restored=levels))


def _pass_night(figure: WodFigure) -> Facts:
    for pool in own_pools(figure):
        listed, was = figure.book.pools.get(pool.field), pool.held(figure.state)
        if listed and (now := max(0, min(was + listed.nightly, pool.maximum))) != was:
            pool.hold(figure.state, now)
            yield PoolChanged(figure.who, pool.name, now - was, now)


def rest(figure: WodFigure, taken: Rest[WodFigure]) -> Facts:
    state, rating = figure.state, figure.rating("willpower")
    if kind_of(figure).regenerates and not (state.dead or taken.in_downtime):
        yield from _regenerate(figure, overnight=taken.period == "night")
    if taken.period == "night" and not state.dead:
        yield from _pass_night(figure)
    if taken.period == "night" and not state.dead and state.willpower < rating:
        state.willpower += 1
        yield RegainedWillpower(figure.who, 1, state.willpower, rating)
    if taken.period == "night" and state.paradox:
        state.nights_with_paradox += 1
        if state.nights_with_paradox >= _WEEK:
            state.paradox, state.nights_with_paradox = state.paradox - 1, 0
            yield ParadoxFaded(figure.who, state.paradox)


def _marks(figure: WodFigure) -> list[str]:
    kind = kind_of(figure)
    return [kind.key, "regenerating kind"] if kind.regenerates else [kind.key]


HEALTH_RULES = HealthRules[WodFigure](
    DAMAGE_TYPES,
    describe,
    wound,
    heal,
    rest,
    damage_pools=True,
    down=is_down,
    convalescence=Convalescence(
        read_clocks("wod"),
        wounds=lambda figure: {type_: figure.state.marks(type_) for type_ in LIGHTEST_FIRST},
        close=lambda figure, type_: figure.state.mark(type_, -1),
        marks=_marks,
        tallies=(PoolChanged, RegainedWillpower, ParadoxFaded),
    ),
    deeds={"reload": reload, "mending": mend, "extra action": extra_action, "celerity": celerity},
)
