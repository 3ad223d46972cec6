"""Class features, and the actions that need more than a manoeuvre's steps."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.errors import RefusalError
from bot.rules.common.willpower import pay_willpower, require_willpower
from bot.rules.dnd import actions, character, detection, loading
from bot.rules.dnd.attempt import WILLPOWER_DICE, Attempt, prepare, sheet_pool, typed_pool
from bot.rules.dnd.benefits import Feature, To
from bot.rules.dnd.character import DndFigure, benefits
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.defense import WILLPOWER_DEFENSE, defense
from bot.rules.dnd.facts import Acts, Calmed, Defends, Delays, Dodges, Heals, Helps, Pauses, Refreshed
from bot.rules.dnd.rage import check_rage, rage
from bot.rules.facts import Facts
from bot.rules.facts.shared import Counted, Reached
from bot.rules.harm import Deed
from bot.rules.health import Healing
from bot.rules.moves import Table
from bot.rules.terms import total


def features_of(figure: DndFigure) -> list[str]:
    """Those that it has, whether or not it can use them just now."""
    granted = character.granted(figure)
    has: dict[str, object] = {
        "rage": Feature.RAGE in granted,
        "calm": Feature.RAGE in granted,
        "refresh": total(benefits(figure, To.REFRESH)) > 0,
        "heal": total(benefits(figure, To.HEALING)) > 0,
        "lend": Feature.LEND in granted,
        "inspire": Feature.INSPIRE in granted,
        "reload": figure.has(Tag.UNLOADED),
        **{sense: detection.has_sense(figure, sense) for sense in detection.SENSES},
    }
    return [name for name in USES if has.get(name, True)]


def _check_calm(table: Table[DndFigure]) -> None:
    if not table.actor.state.raging:
        raise RefusalError(f"{table.actor} isn't raging.")
    _require_whole_turn(table.actor, "Leaving a rage")


def _calm(table: Table[DndFigure]) -> Facts:
    actor = table.actor
    yield from actions.take_action(actor)
    actor.state.raging, actor.turn.calmed = False, True
    yield Pauses(actor.who, whole_turn=True)
    yield Calmed(actor.who)


def _check_refresh(table: Table[DndFigure]) -> None:
    actor = table.actor
    _require_feature(actor, "refresh", "the Priest's")
    if actor.state.refreshed:
        raise RefusalError(f"{actor} has already refreshed this session. /rest session starts the next.")
    if actor.state.willpower >= character.willpower(actor):
        raise RefusalError(f"{actor}'s Willpower is full, so the refresh would be wasted.")


def _refresh(table: Table[DndFigure]) -> Facts:
    actor = table.actor
    terms, was = benefits(actor, To.REFRESH), actor.state.willpower
    actor.state.willpower, actor.state.refreshed = min(was + total(terms), character.willpower(actor)), True
    yield Pauses(actor.who, whole_turn=False)
    yield Refreshed(actor.who, was, actor.state.willpower, terms)


def _check_heal(table: Table[DndFigure]) -> None:
    actor = table.actor
    _require_feature(actor, "heal", "an upgrade of the Paladin's")
    ally = _ally(table)
    actions.require_action(actor)
    actions.require_calm(actor, "heal")
    if character.is_dead(ally) or not ally.state.marked:
        raise RefusalError(f"{ally} is {'past healing' if ally.state.marked else 'unhurt'}.")
    require_willpower(actor)


def _heal(table: Table[DndFigure]) -> Facts:
    actor, ally = table.actor, table.target
    yield Heals(actor.who, ally.who)
    yield pay_willpower(actor)
    yield from actions.take_action(actor)
    yield from table.land(ally, Healing(restored=total(benefits(actor, To.HEALING))), actor)


def _check_lend(table: Table[DndFigure]) -> None:
    actor = table.actor
    _require_feature(actor, "lend", "an upgrade of the Bard's")
    ally = _ally(table)
    actions.require_calm(actor, "lend Willpower")
    actions.require_able(ally)
    if ally.state.lent:
        raise RefusalError(f"{ally} already has a lent point waiting for a skill roll.")
    require_willpower(actor)


def _lend(table: Table[DndFigure]) -> Facts:
    table.target.state.lent = True
    yield Helps(table.actor.who, table.target.who, WILLPOWER_DICE, lent="Willpower")
    yield pay_willpower(table.actor)


def _check_dodge(table: Table[DndFigure]) -> None:
    actions.require_calm(table.actor, "dodge")
    if table.actor.has(Tag.GRAPPLED):
        raise RefusalError(f"{table.actor} can't dodge in a grapple. Try the Break free manoeuvre.")
    _require_whole_turn(table.actor, "Dodging")


def _dodge(table: Table[DndFigure]) -> Facts:
    actor = table.actor
    yield from actions.take_action(actor)
    in_round = table.in_round(actor)
    actor.turn.dodging, actor.state.dodging = in_round, not in_round
    yield Dodges(actor.who, defense(actor), whole_round=in_round)


def _check_defend(table: Table[DndFigure]) -> None:
    actor = table.actor
    if actor.state.defending:
        raise RefusalError(f"{actor} already has a point of Willpower waiting for the next attack.")
    if actor.turn.unguarded:
        how = "attacked all-out" if actor.turn.all_out else "threw caution aside"
        raise RefusalError(f"{actor} {how}, and has no Defense to raise this round.")
    require_willpower(actor)


def _defend(table: Table[DndFigure]) -> Facts:
    table.actor.state.defending = True
    yield Defends(table.actor.who, WILLPOWER_DEFENSE)
    yield pay_willpower(table.actor)


def _inspiration(table: Table[DndFigure]) -> Attempt:
    return prepare(table, table.actor, sheet_pool(typed_pool("presence+persuasion"), table.actor), None, 0)


def _check_inspire(table: Table[DndFigure]) -> None:
    actor = table.actor
    _require_feature(actor, "inspire", "the Inspiring advantage's")
    if actor is _ally(table) or actor in table.targets:
        raise RefusalError("That is for allies. Leave the speaker out of the targets.")
    if actor.state.inspired:
        raise RefusalError(f"{actor} has already done that this session. /rest session starts the next.")
    actions.require_action(actor)
    actions.require_calm(actor, "inspire anyone")
    _inspiration(table).check()


def _inspire(table: Table[DndFigure]) -> Facts:
    actor, attempt = table.actor, _inspiration(table)
    actor.state.inspired = True
    yield Acts(actor.who, "Speaks to the others")
    yield from attempt.pay()
    yield from actions.take_action(actor)
    rolled = yield from attempt.roll(table.roll_die)
    yield Counted(actor.who, rolled.successes, 1, rolled.botch)
    for ally in table.targets if rolled.successes else ():
        yield Reached(ally.who, list(table.land(ally, Deed(deed="courage"), actor)))


def _check_delay(table: Table[DndFigure]) -> None:
    actor = table.actor
    if not table.in_round(actor):
        raise RefusalError(f"{actor} isn't in a fight that has begun, so there is no turn to put off.")
    if actor.turn.acted or actor.turn.delayed:
        raise RefusalError(f"{actor} has already acted or delayed this round.")


def _delay(table: Table[DndFigure]) -> Facts:
    table.actor.turn.delayed = True
    yield Delays(table.actor.who)


def _require_feature(actor: DndFigure, feature: str, whose: str) -> None:
    if feature not in features_of(actor):
        raise RefusalError(f"{actor} can't {feature}. That is {whose}.")


def _require_whole_turn(actor: DndFigure, doing: str) -> None:
    if actor.turn.acted:
        raise RefusalError(f"{doing} takes the action, and {actor} has already acted this round.")


def _ally(table: Table[DndFigure]) -> DndFigure:
    if table.target is table.actor:
        raise RefusalError("That is for an ally. Name someone else as the target.")
    return table.target


class Usage(NamedTuple):
    check: Callable[[Table[DndFigure]], None]
    play: Callable[[Table[DndFigure]], Facts]
    for_ally: bool = False
    on_own_turn: bool = False
    by_touch: bool = False


FIRST_USES = {
    "rage": Usage(check_rage, rage),
    "calm": Usage(_check_calm, _calm, on_own_turn=True),
    "refresh": Usage(_check_refresh, _refresh),
    "heal": Usage(_check_heal, _heal, for_ally=True, on_own_turn=True, by_touch=True),
    "lend": Usage(_check_lend, _lend, for_ally=True),
    "dodge": Usage(_check_dodge, _dodge),
    "defend": Usage(_check_defend, _defend),
}
"""The first release's. A short form that meant one of these still does."""
USES = FIRST_USES | {
    "delay": Usage(_check_delay, _delay, on_own_turn=True),
    "reload": Usage(loading.check_reload, loading.reload, on_own_turn=True),
    "inspire": Usage(_check_inspire, _inspire, for_ally=True, on_own_turn=True),
    **{
        sense.value: Usage(partial(detection.check, sense), partial(detection.detect, sense))
        for sense in detection.SENSES
    },
}
