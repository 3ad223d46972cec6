"""Using up a thing that holds a power. Each game says what that takes of a turn."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

from bot.errors import RefusalError
from bot.rules.common import goods
from bot.rules.facts import Facts
from bot.rules.facts.things import UsedUp
from bot.rules.figure import AnyFigure, FigureT
from bot.rules.moves import Move, Offer, Table, Targeting
from bot.rules.names import unknown
from bot.rules.things import Thing
from bot.rules.working import Working

USE_THING = "use-thing"


def usable(figure: AnyFigure) -> list[str]:
    return [name for name in figure.sheet.things if (thing := figure.book.things.get(name)) and thing.steps]


class UseThing(Move[FigureT]):
    name: ClassVar[str] = USE_THING
    working: ClassVar[type[Working[Any]]]

    thing: str

    @staticmethod
    @abstractmethod
    def has_action(figure: FigureT) -> bool:
        """Whether its turn's buttons should offer this."""

    @abstractmethod
    def require_action(self, table: Table[FigureT]) -> None: ...

    @abstractmethod
    def take_action(self, table: Table[FigureT]) -> Facts: ...

    @classmethod
    def offers(cls, figure: FigureT) -> Iterator[Offer]:
        if figure.sheet.things and cls.has_action(figure):
            yield from (Offer(name, cls(thing=name), needs_target=True) for name in usable(figure))

    @property
    def belongs_on_own_turn(self) -> bool:
        return True

    def targeting(self, actor: FigureT) -> Targeting:
        thing = self._entry(actor)
        return Targeting(thing.hostile, self.working.of(thing).most_targets(thing, actor))

    def check(self, table: Table[FigureT]) -> None:
        thing = self._entry(table.actor)
        if thing.hostile and not table.targets:
            raise RefusalError(f"{thing.name} needs a target. Name one in the target option.")
        self.require_action(table)

    def play(self, table: Table[FigureT]) -> Facts:
        actor, thing = table.actor, self._entry(table.actor)
        left = goods.stock(actor.sheet, thing.name, -1, actor)
        yield UsedUp(actor.who, thing.name, left, [each.who for each in table.targets if each is not actor])
        yield from self.take_action(table)
        yield from self.working.of(thing).on_each(table, actor, table.targets or [actor])

    def _entry(self, actor: FigureT) -> Thing:
        name = goods.match_thing(actor.sheet, self.thing)
        if name is None:
            raise unknown(self.thing, "thing on this sheet", actor.sheet.things, "See /gear carry.")
        thing: Thing | None = actor.book.things.get(name)
        if not (thing and thing.steps):
            raise RefusalError(f"{name} holds no power. To use one up: /gear carry item:{name} count:-1.")
        return thing
