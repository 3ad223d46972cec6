"""`/dnd use`: a class feature, or a manoeuvre that is no attack."""

from functools import partial
from typing import ClassVar

from bot import limits
from bot.errors import RefusalError
from bot.rules.common.willpower import pay_willpower, require_willpower
from bot.rules.dnd import actions, detection, manoeuvres
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.facts import Acts
from bot.rules.dnd.features import FIRST_USES, USES, Usage, features_of
from bot.rules.dnd.powers import Manoeuvre
from bot.rules.dnd.working import DndWorking
from bot.rules.facts import Facts
from bot.rules.movement import Range
from bot.rules.moves import Move, Table, Targeting
from bot.rules.names import pick, unknown
from bot.text import fold


class Use(Move[DndFigure]):
    name: ClassVar[str] = "use"
    text_option: ClassVar[str | None] = "feature"

    feature: str = ""

    @property
    def belongs_on_own_turn(self) -> bool:
        return USES[name].on_own_turn if (name := self._feature) else True

    @property
    def is_private(self) -> bool:
        return self._feature in detection.SENSES

    def targeting(self, _actor: DndFigure) -> Targeting:
        return Targeting(hostile=False, most=limits.TARGETS if self._feature == "inspire" else 1)

    def range(self, table: Table[DndFigure]) -> Range | None:
        return Range() if self._chosen(table.actor)[1].by_touch else None

    def check(self, table: Table[DndFigure]) -> None:
        actor = table.actor
        name, use = self._chosen(actor)
        if table.maybe_target not in (None, actor) and not use.for_ally:
            raise RefusalError(f"{name.capitalize()} takes no target. Say who uses it in character.")
        actions.require_alert(actor)
        use.check(table)

    def play(self, table: Table[DndFigure]) -> Facts:
        return self._chosen(table.actor)[1].play(table)

    @property
    def _feature(self) -> str | None:
        """The first that begins so. They are matched before the manoeuvres, which homebrew can add to."""
        typed = fold(self.feature)
        return next((name for name in USES if typed and fold(name).startswith(typed)), None)

    def _chosen(self, actor: DndFigure) -> tuple[str, Usage]:
        if self._feature:
            name = pick(self.feature, FIRST_USES if self._feature in FIRST_USES else USES, "feature")
            return name, USES[name]
        name = self.feature
        found = actor.book.manoeuvres.match(name)
        if found is None:
            raise unknown(name, "feature", uses_of(actor), "See /help manoeuvres.")
        return found.name, Usage(partial(_check_manoeuvre, found), partial(_manoeuvre, found))


def uses_of(figure: DndFigure) -> list[str]:
    return [*features_of(figure), *(each.key for each in manoeuvres.known(figure) if each.action != "attack")]


def _check_manoeuvre(manoeuvre: Manoeuvre, table: Table[DndFigure]) -> None:
    if manoeuvre.action == "attack":
        raise RefusalError(f"{manoeuvre.name} is an attack. Use /dnd attack manoeuvre:{manoeuvre.key}.")
    manoeuvres.require_usable(table.actor, manoeuvre)
    if manoeuvre.action == "turn":
        actions.require_action(table.actor)
    if manoeuvre.costs_willpower:
        require_willpower(table.actor)


def _manoeuvre(manoeuvre: Manoeuvre, table: Table[DndFigure]) -> Facts:
    actor = table.actor
    yield Acts(actor.who, manoeuvre.name)
    if manoeuvre.costs_willpower:
        yield pay_willpower(actor)
    if manoeuvre.action == "turn":
        yield from actions.take_action(actor)
    actor.turn.reckless |= manoeuvre.reckless
    yield from DndWorking.of(manoeuvre).on(table, actor, actor)
