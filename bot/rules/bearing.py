"""Effects on a figure: putting them on, taking them off, and letting time pass."""

from collections.abc import Callable, Collection

from bot import limits
from bot.rules.facts import Facts
from bot.rules.facts.effects import EffectApplied, EffectEnded, Immune, NoRoomForEffect, NothingToLift
from bot.rules.figure import AnyFigure
from bot.rules.memo import by_build
from bot.rules.modifiers import Effect, Until
from bot.text import fold


def ward_against(figure: AnyFigure, tags: Collection[str]) -> Immune | None:
    for ward, tag in _wards(figure) if tags else ():
        if tag in tags:
            return Immune(figure.who, ward, tag)
    return None


@by_build
def _wards(figure: AnyFigure) -> tuple[tuple[str, str], ...]:
    borne = ((effect.name, tag) for effect in figure.effects for tag in effect.immune)
    return (*figure.book.immunities(figure.sheet), *borne)


def put_on(figure: AnyFigure, effect: Effect, *, turn_has_come: bool, round_name: str = "Round") -> Facts:
    """`effect.rounds` is given as whole rounds to come. An effect of the same name is replaced."""
    if ward := ward_against(figure, (*effect.tags, effect.name.lower())):
        yield ward
        return
    _take_off(figure, lambda other: fold(other.name) == fold(effect.name))
    if len(figure.effects) >= limits.EFFECTS:
        yield NoRoomForEffect(figure.who, effect.name)
        return
    borne = effect.model_copy()
    if effect.rounds is not None:
        # The round under way counts only if the bearer still has its turn in it, and so a whole round.
        borne.rounds = max(1, effect.rounds + (turn_has_come or effect.acts))
    figure.sheet.effects.append(borne)
    ends = (effect.rounds, effect.seconds, effect.until, effect.ends_on)
    about = condition.about if (condition := figure.book.conditions.get(effect.name)) else ""
    yield EffectApplied(
        figure.who, effect.name, effect.every_modifier, effect.secret, *ends, effect.immune, about, round_name
    )


def end(figure: AnyFigure, is_over: Callable[[Effect], object]) -> list[EffectEnded]:
    ended = _take_off(figure, is_over)
    return [EffectEnded(figure.who, each.name, each.every_modifier, each.secret) for each in ended]


def lift(figure: AnyFigure, word: str) -> Facts:
    """Every effect with that name or tag."""
    if ended := end(figure, lambda effect: effect.answers_to(word)):
        yield from ended
    else:
        yield NothingToLift(figure.who, word)


def pass_round(figure: AnyFigure, seconds: int) -> list[EffectEnded]:
    for effect in figure.effects:
        if effect.rounds:
            effect.rounds -= 1
    return _pass_time(figure, seconds, lambda effect: effect.rounds == 0)


def pass_time(figure: AnyFigure, seconds: int, over: Collection[Until]) -> list[EffectEnded]:
    """A fight's end, or a rest. Whatever is counted in rounds outlasts neither."""
    return _pass_time(figure, seconds, lambda effect: effect.rounds is not None or effect.until in over)


def _pass_time(figure: AnyFigure, seconds: int, is_over: Callable[[Effect], bool]) -> list[EffectEnded]:
    for effect in figure.effects:
        if effect.seconds:
            effect.seconds = max(0, effect.seconds - seconds)
    return end(figure, lambda effect: effect.seconds == 0 or is_over(effect))


def _take_off(figure: AnyFigure, is_over: Callable[[Effect], object]) -> list[Effect]:
    taken = list(filter(is_over, figure.effects))
    for effects in (figure.fight_effects, figure.sheet.effects) if taken else ():
        effects[:] = [effect for effect in effects if not is_over(effect)]
    return taken
