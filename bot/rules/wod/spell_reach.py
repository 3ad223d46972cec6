"""A spell on its way: past any waiting counter, to each of its targets."""

from bot.errors import RefusalError
from bot.rules.facts import Facts, Yielding
from bot.rules.facts.shared import Reached
from bot.rules.moves import Table
from bot.rules.wod.character import WodFigure, is_dead
from bot.rules.wod.dodge import threaten
from bot.rules.wod.facts import Countered, Shaped
from bot.rules.wod.powers import STRENGTH, Tag
from bot.rules.wod.spell import Spell
from bot.text import counted


def require_targets(table: Table[WodFigure], spell: Spell) -> None:
    if spell.power and spell.power.hostile and not (table.targets or table.aim):
        raise RefusalError("That spell needs a target. Name one in the target option.")
    if len(table.targets) > (most := max(spell.most_targets, 1)):
        raise RefusalError(f"That spell reaches {counted(most, 'target')} at most.")
    if dead := next(filter(is_dead, table.targets), None):
        raise RefusalError(f"{dead} is already dead. Choose another target.")


def waiting_counters(spell: Spell) -> int:
    """The successes of any counter that lies in wait for its caster, and has all its spheres."""
    waiting = (effect.values for effect in spell.caster.effects if Tag.COUNTER in effect.tags)
    return sum(values.get(STRENGTH, 0) for values in waiting if values.keys() >= spell.levels.keys())


def less_counters(spell: Spell, successes: int) -> Yielding[int]:
    if cancelled := min(waiting_counters(spell), successes):
        yield Countered(spell.caster.who, cancelled, successes)
    return successes - cancelled


def take_effect(table: Table[WodFigure], spell: Spell, spare: int) -> Facts:
    caster, power, named = table.actor, spell.power, table.recipients
    extent, in_round = spell.extent(spare, max(1, len(named))), table.in_round(caster)
    if power or named[1:] or spell.lasts != "turn":
        lasts = None if spell.lasts == "turn" else extent.lasts
        yield Shaped(caster.who, extent.strength, lasts, [each.who for each in named[extent.targets :]])
    if power is None:
        return
    for target in named[: extent.targets]:
        if power.hostile and target is not caster and spell.purpose != "counter":
            facts = list(threaten(table, caster, target, spell.blow(power, extent, in_round=in_round)))
        else:
            facts = list(spell.working(power, extent, in_round=in_round).on(table, caster, target))
        yield from [Reached(target.who, facts)] if named[1:] else facts
