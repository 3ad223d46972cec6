"""`/dnd use`: the class features and the maneuvers that take a choice."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from bot.errors import RefusalError
from bot.rules.common.willpower import pay_willpower, require_willpower
from bot.rules.dnd import actions, character
from bot.rules.dnd.attack import WILLPOWER_DEFENSE, defense
from bot.rules.dnd.attempt import WILLPOWER_DICE
from bot.rules.dnd.benefits import Feature, To
from bot.rules.dnd.character import DndFigure, benefits
from bot.rules.dnd.facts import Calmed, Defends, Dodges, Heals, Helps, Pauses, Refreshed
from bot.rules.dnd.rage import check_rage, rage
from bot.rules.facts import Facts
from bot.rules.health import Healing
from bot.rules.moves import Move, Role, Table
from bot.rules.names import pick
from bot.rules.terms import total


class Use(Move[DndFigure]):
    name: ClassVar[str] = "use"
    role: ClassVar[Role] = Role.OTHER
    text_option: ClassVar[str | None] = "feature"

    feature: str = ""

    @property
    def belongs_on_own_turn(self) -> bool:
        return _USES[self._chosen].on_own_turn

    def check(self, table: Table[DndFigure]) -> None:
        actor, use = table.actor, _USES[self._chosen]
        if table.maybe_target not in (None, actor) and not use.for_ally:
            raise RefusalError(f"{self._chosen.capitalize()} takes no target. Say who uses it in character.")
        actions.require_able(actor)
        use.check(table)

    def play(self, table: Table[DndFigure]) -> Facts:
        return _USES[self._chosen].play(table)

    @property
    def _chosen(self) -> str:
        return pick(self.feature, _USES, "feature")


def features_of(figure: DndFigure) -> list[str]:
    """Those that it has, whether or not it can use them just now."""
    rages = character.granted_by(figure, Feature.RAGE)
    has = {
        "rage": rages,
        "calm": rages,
        "refresh": total(benefits(figure, To.REFRESH)) > 0,
        "heal": total(benefits(figure, To.HEALING)) > 0,
        "lend": character.granted_by(figure, Feature.LEND),
    }
    return [name for name in _USES if has.get(name, True)]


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
    if actor.turn.all_out:
        raise RefusalError(f"{actor} attacked all-out, and has no Defense to raise this round.")
    require_willpower(actor)


def _defend(table: Table[DndFigure]) -> Facts:
    table.actor.state.defending = True
    yield Defends(table.actor.who, WILLPOWER_DEFENSE)
    yield pay_willpower(table.actor)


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


class _Use(NamedTuple):
    check: Callable[[Table[DndFigure]], None]
    play: Callable[[Table[DndFigure]], Facts]
    for_ally: bool = False
    on_own_turn: bool = False


_USES = {
    "rage": _Use(check_rage, rage),
    "calm": _Use(_check_calm, _calm, on_own_turn=True),
    "refresh": _Use(_check_refresh, _refresh),
    "heal": _Use(_check_heal, _heal, for_ally=True, on_own_turn=True),
    "lend": _Use(_check_lend, _lend, for_ally=True),
    "dodge": _Use(_check_dodge, _dodge),
    "defend": _Use(_check_defend, _defend),
}
