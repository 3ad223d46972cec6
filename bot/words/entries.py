"""An entry of a game's tables, as `/help` looks it up. Homebrew reads just as the built-in entries do."""

from collections.abc import Iterable, Iterator, Mapping
from functools import singledispatch

from pydantic import BaseModel

from bot.rules.modifiers import Modifier
from bot.rules.names import Named
from bot.rules.powers import steps
from bot.rules.powers.durations import Duration
from bot.rules.powers.formulas import Formula
from bot.text import listed
from bot.words.effects import formula_text, modifier_text
from bot.words.markup import bold

_IF_RESISTED = {"stop": "to escape it", "half": "to halve the damage", "continue": "to lessen it"}


@singledispatch
def entry_lines(entry: Named) -> Iterator[str]:
    """A line for each field that says anything. A game may register its own for a kind of entry."""
    for field, value in _given(entry):
        label = field.replace("_", " ").capitalize()
        if field in ("about", "note"):
            yield from [value] if isinstance(value, str) else map(str, value)  # type: ignore[call-overload]
        elif field == "wealth":
            yield f"A wealth rating of {value} covers it." if value else "Anyone can afford it."
        elif isinstance(value, tuple) and isinstance(value[0], steps.BaseStep):
            yield bold(label)
            yield from step_lines(value)
        elif field not in Named.model_fields:
            yield bold(label) if value is True else f"{bold(label)} {_text(value)}"


def _given(model: BaseModel) -> Iterator[tuple[str, object]]:
    return (
        (field, value)
        for field, value in model
        if field in model.model_fields_set and value not in (None, "", ()) and value is not False
    )


def _text(value: object) -> str:
    match value:
        case Formula() | Duration():
            return formula_text(value)
        case Modifier() | steps.Bonus():
            return modifier_text(value)
        case steps.BaseStep():
            return step_text(value)
        case Named():
            return value.name
        case BaseModel() | Mapping():
            pairs = _given(value) if isinstance(value, BaseModel) else value.items()
            return ", ".join(f"{str(field).replace('_', ' ')} {_text(each)}" for field, each in pairs)
        case tuple() | list():
            return "; ".join(map(_text, value))
    return str(value)


def step_lines(listed_steps: Iterable[steps.BaseStep]) -> Iterator[str]:
    return (f"• {step_text(step)}" for step in listed_steps)


def step_text(step: steps.BaseStep) -> str:
    own = " (on its user)" if step.on == "self" else ""
    return f"{_doing(step)}{own}" + (f", only if {formula_text(step.only)}" if step.only else "")


def _doing(step: steps.BaseStep) -> str:
    match step:
        case steps.Resist():
            harder = f" at {formula_text(step.modifier)}" if step.modifier else ""
            return f"Resisted ({step.resist}{harder}) {_IF_RESISTED[step.then]}"
        case steps.Damage():
            kind = " ".join(filter(None, ("dice of" * step.pool, step.type, "damage")))
            return f"Deals {formula_text(step.damage)} {kind}" + (
                f" ({listed(step.tags)})" if step.tags else ""
            )
        case steps.Heal():
            return f"Heals {formula_text(step.heal)} {step.type or ''}".rstrip()
        case steps.Afflict():
            does = [*map(modifier_text, step.modifiers), *(f"stops {tag}" for tag in step.immune)]
            lasts = f", lasting {formula_text(step.lasts)}" if step.lasts else ""
            return f"{step.apply}{lasts}: {'; '.join(does)}".removesuffix(": ")
        case steps.Lift():
            return f"Ends {step.lift}"
        case steps.Spend():
            return f"Costs {formula_text(step.amount)} {step.spend}"
    return f"Causes {getattr(step, 'cause', '')}"
