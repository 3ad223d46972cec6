"""Who holds whom. Each side of a hold bears an effect whose `by` is the other."""

from bot.rules import bearing
from bot.rules.dnd.character import DndFigure, score
from bot.rules.dnd.conditions import Tag
from bot.rules.facts import Facts
from bot.rules.modifiers import Effect
from bot.rules.moves import Table
from bot.rules.terms import Term, nonzero

_HOLDING = "holding"


def are_locked(one: DndFigure, other: DndFigure) -> bool:
    """A hold that was put on by hand names nobody, so it counts against anyone."""
    return _grips(one, other.id) or _grips(other, one.id) or _grips(one, "")


def resistance(table: Table[DndFigure], actor: DndFigure, target: DndFigure) -> list[Term]:
    """The Strength to beat. Against several holders it is the highest, and 1 for each of the others."""
    holders = [each for each in _near(table, target) if _holds(each, actor)]
    holders = holders if target in holders else [target]
    strongest = max(holders, key=lambda each: score(each, "strength"))
    strength = strongest.term("opponent's Strength", score(strongest, "strength"))
    return [strength, *nonzero(Term("other holders", len(holders) - 1))]


def successes_to_beat(figure: DndFigure) -> int:
    pin = figure.has(Tag.PINNED)
    return pin.values.get("successes", 0) if pin else 0


def hold(table: Table[DndFigure], figure: DndFigure, holder: DndFigure | None) -> Facts:
    held = Effect(name="Grappled", tags=(Tag.GRAPPLED,), until="fight", by=holder.id if holder else "")
    yield from bearing.put_on(figure, held, turn_has_come=True)
    if holder and _grips(figure, holder.id):
        holding = Effect(name="Grappling", tags=(Tag.GRAPPLED, _HOLDING), until="fight", by=figure.id)
        holder.sheet.effects = [each for each in holder.sheet.effects if _HOLDING not in each.tags]
        # The card has already said that there is a hold.
        list(bearing.put_on(holder, holding, turn_has_come=True))
        yield from _loosen(table, figure)


def release(table: Table[DndFigure], figure: DndFigure, other: DndFigure | None = None) -> Facts:
    """It leaves every hold that it is part of."""
    if figure.has(Tag.GRAPPLED):
        yield from bearing.end(figure, _is_of_a_hold)
        for each in _near(table, other):
            yield from bearing.end(each, lambda effect: _HOLDING in effect.tags and effect.by == figure.id)
        yield from _loosen(table, other)


def _loosen(table: Table[DndFigure], other: DndFigure | None) -> Facts:
    """Free those whom nobody holds any more."""
    near = _near(table, other)
    for each in near:
        if not any(_holds(holder, each) for holder in near):
            # A holder can be pinned by the one that it holds.
            still_gripped = {"", *(effect.by for effect in each.effects if _HOLDING in effect.tags)}
            loose = [e for e in each.effects if _is_of_a_hold(e) and e.by not in still_gripped]
            yield from bearing.end(each, loose.__contains__)


def _near(table: Table[DndFigure], other: DndFigure | None) -> list[DndFigure]:
    everyone = (*table.fighters(), table.maybe_actor, *table.targets, other)
    return list(dict.fromkeys(each for each in everyone if each))


def _is_of_a_hold(effect: Effect) -> bool:
    return effect.answers_to(Tag.GRAPPLED) or effect.answers_to(Tag.PINNED)


def _grips(figure: DndFigure, other: str) -> bool:
    return any(effect.answers_to(Tag.GRAPPLED) and effect.by == other for effect in figure.effects)


def _holds(holder: DndFigure, held: DndFigure) -> bool:
    return any(_HOLDING in effect.tags and effect.by == held.id for effect in holder.effects)
