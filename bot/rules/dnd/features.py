"""`/dnd use`: the class features and the maneuvers that take a choice."""

from collections.abc import Callable
from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.cards import Card, Tone
from bot.rules.common.willpower import spend_willpower
from bot.rules.dnd import actions, character
from bot.rules.dnd.attack import WILLPOWER_DEFENSE, defense
from bot.rules.dnd.attempt import WILLPOWER_DICE
from bot.rules.dnd.benefits import Feature, To
from bot.rules.dnd.character import DndFigure, benefits
from bot.rules.dnd.rage import rage
from bot.rules.health import Healing
from bot.rules.moves import Move, Table
from bot.rules.names import pick
from bot.rules.terms import total
from bot.words.sums import arithmetic


class Use(Move[DndFigure]):
    name: ClassVar[str] = "use"
    text_option: ClassVar[str | None] = "feature"

    feature: str = ""

    @property
    def belongs_on_own_turn(self) -> bool:
        return self._chosen in ("heal", "calm")

    def play(self, table: Table[DndFigure]) -> Card:
        if table.maybe_target not in (None, table.actor) and self._chosen not in ("heal", "lend"):
            raise RefusalError(f"{self._chosen.capitalize()} takes no target. Say who uses it in character.")
        actions.require_able(table.actor)
        return _FEATURES[self._chosen](table)

    @property
    def _chosen(self) -> str:
        return pick(self.feature, _FEATURES, "feature")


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
    return [name for name in _FEATURES if has.get(name, True)]


def _calm(table: Table[DndFigure]) -> Card:
    actor = table.actor
    if not actor.state.raging:
        raise RefusalError(f"{actor} isn't raging.")
    _require_whole_turn(actor, "Leaving a rage")
    actions.take_action(actor)
    actor.state.raging, actor.turn.calmed = False, True
    return Card(actor.private("The rage ends", "Pauses"), str(actor), ["That takes the turn."])


def _refresh(table: Table[DndFigure]) -> Card:
    actor = table.actor
    _require_feature(actor, "refresh", "the Priest's")
    terms, was, most = benefits(actor, To.REFRESH), actor.state.willpower, character.willpower(actor)
    if actor.state.refreshed:
        raise RefusalError(f"{actor} has already refreshed this session. /rest session starts the next.")
    if was >= most:
        raise RefusalError(f"{actor}'s Willpower is full, so the refresh would be wasted.")
    actor.state.willpower, actor.state.refreshed = min(was + total(terms), most), True
    title = actor.private(f"Willpower {was} → {actor.state.willpower}", "Pauses")
    return Card(title, str(actor), [actor.private(arithmetic("Refresh", terms))], tone=Tone.GOOD)


def _heal(table: Table[DndFigure]) -> Card:
    actor = table.actor
    _require_feature(actor, "heal", "an upgrade of the Paladin's")
    ally = _ally(table)
    actions.require_action(actor)
    actions.require_calm(actor, "heal")
    if character.is_dead(ally) or not ally.state.marked:
        raise RefusalError(f"{ally} is {'past healing' if ally.state.marked else 'unhurt'}.")
    notes = [spend_willpower(actor), *actions.take_action(actor)]
    outcome, lines = table.deliver(ally, Healing(restored=total(benefits(actor, To.HEALING))), actor)
    return Card(outcome, f"{actor} heals {ally}", lines + notes, tone=Tone.GOOD)


def _lend(table: Table[DndFigure]) -> Card:
    actor = table.actor
    _require_feature(actor, "lend", "an upgrade of the Bard's")
    ally = _ally(table)
    actions.require_calm(actor, "lend Willpower")
    actions.require_able(ally)
    if ally.state.lent:
        raise RefusalError(f"{ally} already has a lent point waiting for a skill roll.")
    ally.state.lent = True
    lines = [f"+{WILLPOWER_DICE} dice on {ally}'s next skill roll", spend_willpower(actor)]
    return Card(actor.private("Willpower lent", "Help"), f"{actor} helps {ally}", lines, tone=Tone.GOOD)


def _dodge(table: Table[DndFigure]) -> Card:
    actor = table.actor
    actions.require_calm(actor, "dodge")
    _require_whole_turn(actor, "Dodging")
    actions.take_action(actor)
    in_round = table.in_round(actor)
    actor.turn.dodging, actor.state.dodging = in_round, not in_round
    lasts = "For the rest of the round" if in_round else "Against the next attack"
    return Card("Dodging", str(actor), [actor.private(arithmetic("Defense", defense(actor))), lasts])


def _defend(table: Table[DndFigure]) -> Card:
    actor = table.actor
    if actor.state.defending:
        raise RefusalError(f"{actor} already has a point of Willpower waiting for the next attack.")
    if actor.turn.all_out:
        raise RefusalError(f"{actor} attacked all-out, and has no Defense to raise this round.")
    actor.state.defending = True
    lines = [f"+{WILLPOWER_DEFENSE} Defense against the next attack", spend_willpower(actor)]
    return Card("Defending", str(actor), lines)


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


_FEATURES: dict[str, Callable[[Table[DndFigure]], Card]] = {
    "rage": rage,
    "calm": _calm,
    "refresh": _refresh,
    "heal": _heal,
    "lend": _lend,
    "dodge": _dodge,
    "defend": _defend,
}
