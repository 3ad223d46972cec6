"""A round's actions: splitting them, and using them up."""

from collections.abc import Iterable
from typing import ClassVar

from bot import limits
from bot.errors import RefusalError
from bot.rules.common.attacks import cannot_act, require_target
from bot.rules.facts import Facts
from bot.rules.game import DECLARATION_PASS
from bot.rules.movement import Range
from bot.rules.moves import Move, Table, Targeting
from bot.rules.terms import total
from bot.rules.wod.character import Turn, WodFigure, is_dead, is_down
from bot.rules.wod.facts import ActionUsed, ActionWaived, Acts, Performs, Splits
from bot.rules.wod.grappling import holder_ids
from bot.rules.wod.powers import Action, Tag
from bot.rules.wod.ranges import power_range
from bot.rules.wod.resisting import WodWorking
from bot.text import checked

MOST_ACTIONS = 10


def require_able(figure: WodFigure, advice: str = "") -> None:
    if is_down(figure):
        raise cannot_act(figure, "dead" if is_dead(figure) else "incapacitated", advice)
    if figure.has(Tag.STUNNED):
        raise cannot_act(figure, "stunned", advice)


def must_wait(figure: WodFigure) -> bool:
    """It has had this turn's action, and any other comes in a later pass."""
    return figure.turn.acted_in == figure.turn_pass


def can_act(figure: WodFigure) -> bool:
    """Now, by a button of its turn."""
    return figure.turn.left > 0 and not (is_down(figure) or must_wait(figure) or figure.has(Tag.STUNNED))


def require_action(table: Table[WodFigure]) -> None:
    actor = table.actor
    if table.in_round(actor) and not actor.turn.left and not table.by_gm:
        raise RefusalError(
            f"{actor} has no action left this round. To act more than once, use /wod split before the first "
            "action. A GM can give the command for you."
        )


def take_action(table: Table[WodFigure]) -> Facts:
    """`use_action` for all but a dodge. A second in one turn is noted, not refused."""
    actor = table.actor
    yield from use_action(table, early=table.actors_turn and must_wait(actor))
    if table.actors_turn and actor.turn_pass != DECLARATION_PASS:
        actor.turn.acted_in = actor.turn_pass


def use_action(table: Table[WodFigure], *, early: bool = False) -> Facts:
    """Spend the actor's next action, after `require_action`."""
    actor, turn = table.actor, table.actor.turn
    if not table.in_round(actor):
        return
    if turn.left:
        turn.used += 1
        yield ActionUsed(actor.who, turn.used, turn.in_all, early)
    else:
        yield ActionWaived(actor.who, "gm")


def _require_round(table: Table[WodFigure]) -> None:
    if not table.actor.fighting:
        raise RefusalError(f"Actions are counted only in a fight, and {table.actor} isn't in one here.")
    if not table.round:
        raise RefusalError("The first round hasn't begun. The GM opens it with /init next.")


class Split(Move[WodFigure]):
    name: ClassVar[str] = "split"

    actions: int

    def check(self, table: Table[WodFigure]) -> None:
        actor = table.actor
        if not 2 <= self.actions <= MOST_ACTIONS:
            raise RefusalError(f"A split has from 2 to {MOST_ACTIONS} actions, not {self.actions}.")
        _require_round(table)
        require_able(actor)
        if actor.turn.used:
            raise RefusalError(
                f"{actor} has already acted this round. A split comes before the first action, and stands."
            )

    def play(self, table: Table[WodFigure]) -> Facts:
        table.actor.turn.actions = self.actions
        turns = (Turn(actions=self.actions, used=used) for used in range(self.actions))
        yield Splits(table.actor.who, [total(turn.penalty) for turn in turns])


class Act(Move[WodFigure]):
    """One of the listed actions, by its name, or anything else that needs no roll."""

    name: ClassVar[str] = "act"
    text_option: ClassVar[str | None] = "what"
    belongs_on_own_turn: ClassVar[bool] = True

    what: str = ""

    def targeting(self, actor: WodFigure) -> Targeting:
        action = actor.book.actions.exactly(self.what)
        return Targeting(hostile=True, most=int(action is not None and action.hostile))

    def range(self, table: Table[WodFigure]) -> Range | None:
        action = self._listed(table.actor)
        return power_range(table, WodWorking.of(action), action) if action and action.hostile else None

    def involves(self, table: Table[WodFigure]) -> Iterable[str]:
        return holder_ids(table.actor)

    def check(self, table: Table[WodFigure]) -> None:
        action = self._listed(table.actor)
        if action is None:
            _require_round(table)
        require_able(table.actor)
        require_action(table)
        if action and action.hostile:
            require_target(table.actor, table.target, is_dead)
        elif action and table.maybe_target:
            raise RefusalError(f"{action.name} takes no target. Leave it out.")
        if action:
            WodWorking.of(action).require(action, table.actor, table.maybe_target)

    def play(self, table: Table[WodFigure]) -> Facts:
        actor, action = table.actor, self._listed(table.actor)
        target = table.maybe_target.who if table.maybe_target else None
        yield from take_action(table)
        if action is None:
            yield Acts(actor.who, self._described(), actor.turn.left, target)
            return
        yield Performs(actor.who, action.name, target)
        yield from WodWorking.of(action, strength=1).on(table, actor, table.maybe_target or actor)

    def _listed(self, actor: WodFigure) -> Action | None:
        return actor.book.actions.exactly(self._described())

    def _described(self) -> str:
        return checked(self.what, "An action", limits.COMMENT)
