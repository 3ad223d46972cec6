"""A round's actions: splitting them, and using them up."""

from typing import ClassVar

from bot import limits
from bot.errors import RefusalError
from bot.rules.cards import Card
from bot.rules.common.attacks import cannot_act
from bot.rules.game import DECLARATION_PASS
from bot.rules.moves import Move, Table
from bot.rules.terms import number, total
from bot.rules.wod.character import Turn, WodFigure, is_dead, is_down
from bot.text import checked, counted, listed

MOST_ACTIONS = 10


def require_able(figure: WodFigure, advice: str = "") -> None:
    if is_down(figure):
        raise cannot_act(figure, "dead" if is_dead(figure) else "incapacitated", advice)


def must_wait(figure: WodFigure) -> bool:
    """It has had this turn's action, and any other comes in a later pass."""
    return figure.turn.acted_in == figure.turn_pass


def take_action(table: Table[WodFigure]) -> list[str]:
    """`use_action` for all but a dodge. A second in one turn is noted, not refused."""
    actor = table.actor
    early = table.actors_turn and actor.turn.left and must_wait(actor)
    notes = use_action(table)
    if table.actors_turn and actor.turn_pass != DECLARATION_PASS:
        actor.turn.acted_in = actor.turn_pass
    return [*notes, "Early: this action belongs at the round's end."] if early else notes


def use_action(table: Table[WodFigure]) -> list[str]:
    """Spend the actor's next action, and return what the card should say of that."""
    actor, turn = table.actor, table.actor.turn
    require_able(actor)
    if not table.in_round(actor):
        return []
    if turn.left:
        turn.used += 1
        return [f"Action {turn.used} of {turn.actions}"] if turn.is_split else []
    if not table.by_gm:
        raise RefusalError(
            f"{actor} has no action left this round. To act more than once, use /wod split before the first "
            "action. A GM can give the command for you."
        )
    return ["No action left: the GM allows it."]


def _require_round(table: Table[WodFigure]) -> None:
    if not table.actor.fighting:
        raise RefusalError(f"Actions are counted only in a fight, and {table.actor} isn't in one here.")
    if not table.round:
        raise RefusalError("The first round hasn't begun. The GM opens it with /init next.")


class Split(Move[WodFigure]):
    name: ClassVar[str] = "split"

    actions: int

    def play(self, table: Table[WodFigure]) -> Card:
        actor = table.actor
        if not 2 <= self.actions <= MOST_ACTIONS:
            raise RefusalError(f"A split has from 2 to {MOST_ACTIONS} actions, not {self.actions}.")
        _require_round(table)
        require_able(actor)
        if actor.turn.used:
            raise RefusalError(
                f"{actor} has already acted this round. A split comes before the first action, and stands."
            )
        actor.turn.actions = self.actions
        losses = (total(Turn(actions=self.actions, used=used).penalty) for used in range(self.actions))
        lines = [
            f"Dice: {listed(map(number, losses), 'then')}",
            "One action comes on initiative, the rest at the round's end. A dodge uses the next one.",
        ]
        return Card(f"{self.actions} actions", f"{actor} splits", lines)


class Act(Move[WodFigure]):
    """An action that needs no roll."""

    name: ClassVar[str] = "act"
    text_option: ClassVar[str | None] = "what"

    what: str = ""

    @property
    def belongs_on_own_turn(self) -> bool:
        return True

    def play(self, table: Table[WodFigure]) -> Card:
        what = checked(self.what, "An action", limits.COMMENT)
        _require_round(table)
        lines = take_action(table)
        left = table.actor.turn.left
        title = f"{counted(left, 'action')} left" if left else "No action left"
        return Card(title, f"{table.actor} acts", [f"“{what}”", *lines] if what else lines)
