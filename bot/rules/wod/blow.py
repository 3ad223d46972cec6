"""A hit or a spell on its way to one target, and what it does when it lands."""

from typing import Literal, Self

from pydantic import Field

from bot.rules.common.track import Wounds
from bot.rules.facts import Facts
from bot.rules.facts.shared import Hit, Missed, Summed
from bot.rules.health import Harm
from bot.rules.modifiers import Effect
from bot.rules.moves import Table
from bot.rules.names import Value
from bot.rules.terms import Term, nonzero, total
from bot.rules.wod.character import WodFigure, is_dead
from bot.rules.wod.facts import AlreadyDead
from bot.rules.wod.powers import STRENGTH, SURE_DAMAGE
from bot.rules.wod.resisting import WodWorking

Delivery = Literal["unarmed", "armed", "missile", "direct"]
"""A missile can only be dodged, and a direct spell not even that."""


class Blow(Value):
    """A hit as it was rolled. It stays so, whatever the attacker does while it waits."""

    successes: int
    needed: int
    damage: list[Term]
    type: str
    delivery: Delivery = "missile"
    tags: tuple[str, ...] = ()
    sure: list[Term] = Field(default_factory=list)
    """Levels that it deals beside what its dice roll."""
    harmless: bool = False
    """Its own damage isn't dealt."""
    harder_to_dodge: int = 0
    spheres: tuple[str, ...] = ()
    """A spell's, for a counter to match."""
    working: WodWorking | None = None
    """What else it does."""

    @property
    def sure_levels(self) -> int:
        return max(0, total(self.sure))

    def land(
        self, table: Table[WodFigure], attacker: WodFigure, defender: WodFigure, cancelled: int = 0
    ) -> Facts:
        extra = self.successes - cancelled - self.needed
        if extra < 0:
            yield Missed(attacker.who)
            return
        yield Hit(attacker.who)
        if not self.harmless:
            yield from self._wound(table, attacker, defender, extra)
        elif is_dead(defender):
            yield AlreadyDead(defender.who)
        if (working := self.following(extra)) and not is_dead(defender):
            yield from working.on(table, attacker, defender)

    def following(self, extra: int) -> WodWorking | None:
        if self.working is None:
            return None
        values = {**self.working.values, STRENGTH: extra + 1, "dice": total(self.damage) + extra}
        return self.working.model_copy(update={"values": values})

    def _wound(self, table: Table[WodFigure], attacker: WodFigure, defender: WodFigure, extra: int) -> Facts:
        terms = self.damage + nonzero(Term("extra successes", extra))
        if not table.may_wound(defender):
            # Whoever is asked to apply it should see how much it is.
            yield Summed(attacker.who, "damage dice", terms)
        if self.sure:
            yield Summed(attacker.who, SURE_DAMAGE, self.sure)
        harm = Harm(
            amount=total(terms),
            type=self.type,
            pool=True,
            terms=tuple(terms),
            tags=self.tags,
            sure=self.sure_levels,
        )
        yield from table.land(defender, harm, attacker)


class Shape(Wounds):
    """All of a figure that a blow can change."""

    dead: bool = False
    effects: tuple[Effect, ...] = ()

    @classmethod
    def of(cls, figure: WodFigure) -> Self:
        marks = figure.state.model_dump(include=set(cls.model_fields))
        return cls(**marks, effects=tuple(effect.model_copy() for effect in figure.sheet.effects))

    def restore(self, figure: WodFigure) -> None:
        for field in (*Wounds.model_fields, "dead"):
            setattr(figure.state, field, getattr(self, field))
        figure.sheet.effects[:] = self.effects
