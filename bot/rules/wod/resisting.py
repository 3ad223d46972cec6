"""How this game carries out a power: what its formulas can read, how it is resisted, what gets through."""

from collections.abc import Callable, Iterable, Mapping

from bot.dice.odds import Distribution, pool_odds
from bot.errors import RefusalError
from bot.rules.facts import Yielding
from bot.rules.harm import Harm
from bot.rules.moves import Table
from bot.rules.powers.checking import RESISTED
from bot.rules.powers.steps import Resist
from bot.rules.terms import Term, total
from bot.rules.wod.attempt import Attempt, reflex
from bot.rules.wod.character import WodFigure, is_dead, is_down, kind_of, mendable, rated, soak
from bot.rules.wod.facts import Resisted
from bot.rules.wod.grappling import holder_of
from bot.rules.wod.guns import needs_reloading, shoots
from bot.rules.wod.health import damage_dice, damage_rules, is_in_levels
from bot.rules.wod.kinds import GENERATION, dots_in
from bot.rules.wod.powers import STRENGTH, Feat, Tag
from bot.rules.working import Reach, Working

_POOLS = {
    "willpower": ("willpower",),
    "balance": ("dexterity", "athletics"),
    "grip": ("strength", "brawl"),
    "notice": ("perception", "alertness"),
}


def _aimed(figure: WodFigure) -> int:
    aim = figure.has(Tag.AIMING)
    return sum(modifier.amount for modifier in aim.modifiers) if aim else 0


_DERIVED: Mapping[str, Callable[[WodFigure], int]] = {
    "dead": is_dead,
    "down": is_down,
    "aimed": _aimed,
    "shoots": shoots,
    "unloaded": needs_reloading,
    "fresh": lambda figure: figure.turn.can_split,
    "fighting": lambda figure: figure.fighting,
    "mapped": lambda figure: figure.spot is not None,
    "mendable": mendable,
    "aggravated": lambda figure: figure.state.aggravated,
}


class WodWorking(Working[WodFigure]):
    def value_of(self, figure: WodFigure, name: str) -> int:
        if name in _DERIVED:
            return int(_DERIVED[name](figure))
        if name == GENERATION:
            return dots_in(figure.sheet, name)
        return super().value_of(figure, name) or int(name == kind_of(figure).key)

    def require(self, feat: Feat, actor: WodFigure, target: WodFigure | None) -> None:
        if feat.only and self.amount(feat.only, self.reach(actor, target)) <= 0:
            raise RefusalError(f"{feat.name} needs {feat.needs or feat.only}.")

    def resist(
        self, table: Table[WodFigure], reach: Reach[WodFigure], step: Resist
    ) -> Yielding[Mapping[str, int]]:
        own, opposed = _rolls(table, reach, step)
        against = (yield from opposed.successes(table)) if opposed else 0
        rolled = (yield from own.successes(table)) if own else 0
        changed = self._outcome(reach, step, rolled, against)
        yield Resisted(_resister(reach, step).who, step.resist, bool(changed[RESISTED]), rolled)
        return changed

    def resistance_odds(
        self, table: Table[WodFigure], reach: Reach[WodFigure], step: Resist
    ) -> Iterable[tuple[Mapping[str, int], float]]:
        own, opposed = (
            each.spread() if each else Distribution.certain(0) for each in _rolls(table, reach, step)
        )
        return [
            (self._outcome(reach, step, lead, 0), chance)
            for lead, chance in own.combine(opposed, int.__sub__).items()
        ]

    def _outcome(self, reach: Reach[WodFigure], step: Resist, rolled: int, against: int) -> dict[str, int]:
        lead = rolled - against - self.amount(step.modifier, reach)
        match step.resist:
            case "willpower":
                left = max(0, reach.values.get(STRENGTH, 1) - max(lead, 0))
                return {STRENGTH: left, RESISTED: int(not left)}
            case "notice":
                return {STRENGTH: max(0, -lead), RESISTED: int(lead >= 0)}
            case "strength":
                return {RESISTED: int(lead + total(rated(_resister(reach, step), "strength")) >= 0)}
        return {RESISTED: int(lead > 0)}

    def taken(self, table: Table[WodFigure], reach: Reach[WodFigure], harm: Harm) -> Distribution:
        return _levels(table, harm, 0 if harm.exact else total(soak(reach.target, harm.type, harm.tags)))

    def unopposed(self, table: Table[WodFigure], harm: Harm) -> Distribution:
        return _levels(table, harm, 0)


def _levels(table: Table[WodFigure], harm: Harm, soaked: int) -> Distribution:
    if not harm.pool:
        return Distribution.certain(harm.amount)
    if is_in_levels(harm, table.house):
        return Distribution.certain(max(0, harm.amount - max(soaked, 0)))
    return pool_odds(damage_dice(harm.amount, soaked), damage_rules(table.house)).successes


def _resister(reach: Reach[WodFigure], step: Resist) -> WodFigure:
    return reach.actor if step.on == "self" else reach.target


def _rolls(
    table: Table[WodFigure], reach: Reach[WodFigure], step: Resist
) -> tuple[Attempt | None, Attempt | None]:
    """That of whoever resists, and the one that it is set against."""
    resister = _resister(reach, step)
    if step.resist == "strength":
        dice = [Term("", reach.values.get("dice", 0))]
        return None, Attempt(reach.actor.who, dice, damage_rules(table.house), of="force")
    own = reflex(resister, _POOLS[step.resist], step.resist)
    if step.resist == "notice":
        return own, reflex(reach.actor, ("dexterity", "stealth"), "stealth")
    if step.resist == "grip" and (holder := holder_of(table, resister)):
        return own, reflex(holder, _POOLS["grip"], "hold")
    return own, None
