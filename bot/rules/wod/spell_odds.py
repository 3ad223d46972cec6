"""The odds of a spell that deals damage: the cast, the dodge, any resistance, soak and the damage dice."""

from dataclasses import replace
from functools import cache

from bot.dice.odds import Distribution
from bot.rules.moves import Odds, Table
from bot.rules.wod.character import WodFigure, is_down, levels_left
from bot.rules.wod.defences import dodged
from bot.rules.wod.spell import Extent, Spell


def with_damage(odds: Odds, table: Table[WodFigure], spell: Spell, rolled: Distribution, needed: int) -> Odds:
    power, target = spell.power, table.maybe_target
    if power is None or not power.deals_damage:
        return odds

    @cache
    def damage(strength: int) -> Distribution:
        if strength < 1:
            return Distribution.certain(0)
        working = spell.working(power, Extent(strength, 1, "turn"), in_round=True)
        return working.damage_odds(table, spell.caster, target)

    cast = rolled.map(lambda count: spell.extent(count - needed, 1).strength if count >= needed else 0)
    dodges = dodged(target, spell.blow(power, Extent(1, 1, "turn"), in_round=True))
    spread = cast.combine(dodges, lambda strength, cancelled: max(0, strength - cancelled)).then(damage)
    chances = {**odds.chances, "Any damage": spread.at_least(1)}
    if target and not is_down(target):
        chances["Drop"] = spread.at_least(levels_left(target))
    return replace(odds, chances=chances, spread=spread, spread_of="Damage")
