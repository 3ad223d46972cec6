"""How this game's figures resist a power, what gets through to them, and what its formulas can read."""

from collections.abc import Callable, Iterable, Mapping

from bot import limits
from bot.dice.distribution import Distribution
from bot.rules.dnd import character
from bot.rules.dnd.attempt import Attempt
from bot.rules.dnd.benefits import To, tagged
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.facts import Resisted
from bot.rules.dnd.gear import held_weapons
from bot.rules.dnd.health import protection
from bot.rules.facts import Yielding
from bot.rules.harm import Harm
from bot.rules.moves import Table
from bot.rules.powers.checking import RESISTED
from bot.rules.powers.steps import Damage, Resist
from bot.rules.terms import Term, modifier_terms, total
from bot.rules.working import Reach, Working

_DERIVED: Mapping[str, Callable[[DndFigure], int]] = {
    "size": character.size,
    "health": character.health,
    "wounds": lambda figure: figure.state.bashing + figure.state.lethal,
    "down": character.is_down,
    "defense": lambda figure: total(character.defense_terms(figure)),
    "willpower": lambda figure: figure.state.willpower,
    "living": character.is_living,
    "armed": lambda figure: bool(held_weapons(figure)),
    "acted": lambda figure: figure.turn.acted,
    "attacked": lambda figure: figure.turn.attacks_met,
    "aim": lambda figure: sum(m.amount for m in aim.modifiers) if (aim := figure.has(Tag.AIMING)) else 0,
}


class DndWorking(Working[DndFigure]):
    circumstances: tuple[str, ...] = ()
    """Those of the casting. Only a spell has any, and only its damage is open to modifiers."""

    def value_of(self, figure: DndFigure, name: str) -> int:
        if name in _DERIVED:
            return int(_DERIVED[name](figure))
        return super().value_of(figure, name) + total(character.benefits(figure, name))

    def extra_damage(self, reach: Reach[DndFigure], step: Damage) -> list[Term]:
        if not self.circumstances or step is not next(s for s in self.steps if isinstance(s, Damage)):
            return []
        target = None if reach.target is reach.actor else reach.target
        circumstances = {*self.circumstances, *character.sized_up(target)}
        return character.between(reach.actor, target, To.DAMAGE, circumstances)

    def resist(
        self, table: Table[DndFigure], reach: Reach[DndFigure], step: Resist
    ) -> Yielding[Mapping[str, int]]:
        attempt = self._resistance(reach, step)
        rolled = attempt.rolled(table.roll_die)
        yield Resisted(reach.target.who, step.resist, rolled.dice, attempt.terms, bool(rolled.successes))
        return {RESISTED: rolled.successes}

    def resistance_odds(
        self, _table: Table[DndFigure], reach: Reach[DndFigure], step: Resist
    ) -> Iterable[tuple[Mapping[str, int], float]]:
        spread = self._resistance(reach, step).odds().successes
        return [({RESISTED: count}, chance) for count, chance in spread.items()]

    def taken(self, table: Table[DndFigure], reach: Reach[DndFigure], harm: Harm) -> Distribution:
        if harm.exact or harm.amount <= 0:
            return Distribution.certain(harm.amount)
        stopped = protection(table, reach.target, harm, reach.actor).odds()
        return stopped.map(lambda less: max(0, harm.amount - less))

    def _resistance(self, reach: Reach[DndFigure], step: Resist) -> Attempt:
        tags = tagged(reach.target.book.tags_in(self.steps))
        terms = character.resistance_terms(reach.target, step.resist, tags)
        terms += modifier_terms(self.amount(step.modifier, reach))
        return Attempt(reach.target, character.capped(terms, limits.POOL), tags)
