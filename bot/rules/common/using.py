"""Using up a thing that holds a power. Each game says what that takes of a turn."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

from bot.errors import RefusalError
from bot.rules.common import goods, thing_names
from bot.rules.facts import Facts
from bot.rules.facts.shared import Stands
from bot.rules.facts.things import UsedUp
from bot.rules.figure import AnyFigure, FigureT
from bot.rules.harm import Healing, Lifting
from bot.rules.modifiers import LARGEST_AMOUNT
from bot.rules.movement import Range
from bot.rules.moves import Move, Offer, Table, Targeting
from bot.rules.names import unknown
from bot.rules.powers.steps import Cause, Heal, Lift
from bot.rules.sight import ALL_ROUND
from bot.rules.things import Thing
from bot.rules.working import Working

USE_THING = "use-thing"


def usable(figure: AnyFigure) -> list[str]:
    entries = {name: thing_names.listed_thing(figure, name) for name in figure.sheet.things}
    return [name for name, thing in entries.items() if thing and thing.steps]


def _why_wasted(table: Table[Any], thing: Thing, target: AnyFigure) -> str | None:
    if thing.hostile or any(isinstance(step, Cause) for step in thing.steps):
        return None
    if isinstance(stands := table.health.standing(target), Stands) and stands.dead:
        return f"{target} is dead"
    healings = [Healing(restored=LARGEST_AMOUNT, type=s.type) for s in thing.steps if isinstance(s, Heal)]
    # What there is to lift from an NPC may be a secret.
    liftings = [Lifting(lifted=s.lift) for s in thing.steps if isinstance(s, Lift) and not target.npc]
    if len(healings) + len(liftings) < len(thing.steps) or any(step.on == "self" for step in thing.steps):
        return None
    cured = target.copy()
    list(table.health.land(table, cured, [*healings, *liftings], None))
    return f"{target} has nothing that it cures" if cured.sheet == target.sheet else None


class UseThing(Move[FigureT]):
    name: ClassVar[str] = USE_THING
    working: ClassVar[type[Working[Any]]]
    belongs_on_own_turn: ClassVar[bool] = True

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

    def targeting(self, actor: FigureT) -> Targeting:
        thing = self._entry(actor)
        return Targeting(thing.hostile, self.working.of(thing).most_targets(thing, actor))

    def range(self, table: Table[FigureT]) -> Range | None:
        """One that lists none is used by touch."""
        thing = self._entry(table.actor)
        listed = thing.range or thing.area
        return self.working.of(thing).range(thing, table) if listed else Range(sides=ALL_ROUND)

    def check(self, table: Table[FigureT]) -> None:
        thing = self._entry(table.actor)
        if thing.hostile and not (table.targets or table.aim):
            raise RefusalError(f"{thing.name} needs a target. Name one in the target option.")
        self.require_action(table)
        reasons = [_why_wasted(table, thing, each) for each in table.recipients]
        if reasons and all(reasons):
            raise RefusalError(f"{reasons[0]}, so {thing.name} would be wasted.")

    def play(self, table: Table[FigureT]) -> Facts:
        actor, thing = table.actor, self._entry(table.actor)
        left = goods.stock(actor.sheet, self._carried(actor), -1, actor)
        yield UsedUp(actor.who, thing.name, left, [each.who for each in table.targets if each is not actor])
        yield from self.take_action(table)
        yield from self.working.of(thing).on_each(table, actor, table.recipients)

    def _carried(self, actor: FigureT) -> str:
        """`potion` is the one that holds a power, before any that doesn't."""
        things = actor.sheet.things
        name = thing_names.among(self.thing, things) or thing_names.held(actor, self.thing, usable(actor))
        if name := name or thing_names.held(actor, self.thing, things):
            return name
        raise unknown(self.thing, "thing on this sheet", things, "See /gear carry.")

    def _entry(self, actor: FigureT) -> Thing:
        thing = thing_names.listed_thing(actor, name := self._carried(actor))
        if not (thing and thing.steps):
            raise RefusalError(f"{name} holds no power. To use one up: /gear carry item:{name} count:-1.")
        return thing
