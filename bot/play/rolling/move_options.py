"""A move's options as text: `difficulty 6, willpower`. They are read off its fields, whatever the game."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import Enum
from typing import Any, Literal, get_args, get_origin

from pydantic import TypeAdapter, ValidationError

from bot import limits
from bot.errors import RefusalError
from bot.play.rolling.dice_move import Dice
from bot.reading.pool_text import agreed
from bot.reading.problems import in_words
from bot.rules.game import AnyGame
from bot.rules.moves import Move, Role
from bot.rules.names import match, pick, unknown
from bot.rules.sheet import SavedMove
from bot.text import checked, fold, listed, plain, quoted

MoveType = type[Move[Any]]

# Options pasted from a command, as in `needed:2 willpower:True`, have no commas.
_BETWEEN_OPTIONS = re.compile(r"[,;]|(?<=\S) (?=\w+:)")
_AFTER_A_WORD = re.compile(r"[ :=]+|(?<=[^\W\d])(?=[-+\d])|$")
_WHOLE_NUMBER = re.compile(r"[-+]?\d+")


def build(move: MoveType, text: str, typed: str | None = None, /, **given: object) -> Move[Any]:
    """From the text of its main option, other options as typed, and options that came as values."""
    values = (
        {move.text_option: checked(text, "A roll", limits.ROLL_TEXT)} if move.text_option and text else {}
    )
    if text and not move.text_option:
        raise RefusalError(f"In this game, {move.name} takes nothing after it. Leave {quoted(text)} out.")
    return from_words(move, _merged(move, values, typed, given))


def adjusted(move: Move[Any], typed: str | None = None, **given: object) -> Move[Any]:
    """A saved move with options that replace its own, except that modifiers add up."""
    changes = _merged(type(move), {}, typed, given)
    changed = from_words(type(move), {**words(move), **changes})
    if "modifier" in changes:
        both = dict(move)["modifier"] + dict(changed)["modifier"]
        return from_words(type(move), {**words(changed), "modifier": str(both)})
    return changed


def words(move: Move[Any]) -> dict[str, str]:
    """What `from_words` would make the same move of."""
    return {name: str(value) for name, value in move.saved().options.items()}


def from_words(move: MoveType, options: Mapping[str, str]) -> Move[Any]:
    values = {_field(move, name): _value(move, _field(move, name), text) for name, text in options.items()}
    try:
        return move.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        about = _spoken(str(problem["loc"][0])) if problem["loc"] else "those options"
        if problem["type"] == "missing":
            raise RefusalError(f"That {move.name} needs its {about}.") from None
        raise RefusalError(f"Check {about}: {in_words(problem)}.") from None


def restore(game: AnyGame | None, saved: SavedMove) -> Move[Any]:
    """Raises `ValidationError` if its options aren't the move's."""
    return game.restore(saved) if game and saved.name != Dice.name else Dice.model_validate(saved.options)


def described(move: Move[Any]) -> str:
    """`attack knife (willpower, needed 2)`: as it could be typed again."""
    options = move.saved().options
    text = options.pop(move.text_option or "", None) or ""
    verb = "" if move.role is Role.ROLL else move.name
    rest = [_spoken(name) if value is True else f"{_spoken(name)} {value}" for name, value in options.items()]
    return f"{verb} {text}".strip() + (f" ({', '.join(rest)})" if rest else "")


def suggestions(move: MoveType) -> Iterator[str]:
    for name in _options(move):
        yield from [f"{_spoken(name)} {choice}" for choice in _choices(move, name)] or [_spoken(name)]


def _merged(
    move: MoveType, values: dict[str, str], typed: str | None, given: Mapping[str, object]
) -> dict[str, str]:
    text = plain(checked(typed or "", "The options", limits.ROLL_TEXT))
    clauses = [_clause(move, clause.strip()) for clause in _BETWEEN_OPTIONS.split(text) if clause.strip()]
    for name, value in (
        *clauses,
        *((name, str(value)) for name, value in given.items() if value is not None),
    ):
        agreed(_spoken(name), values.get(name), value)
        values[name] = value
    return values


def _clause(move: MoveType, clause: str) -> tuple[str, str]:
    """`extra fatigue 2`, `diff=6`, `willpower`, or a choice by itself: `rear`."""
    names = {fold(name): name for name in _options(move)}
    splits = [(clause[: gap.start()], clause[gap.end() :]) for gap in _AFTER_A_WORD.finditer(clause)]
    for name, value in reversed(splits):
        if fold(name) in names:
            return names[fold(name)], value
    for name in names.values():
        if fold(clause) in map(fold, _choices(move, name)) and not clause.isdigit():
            return name, clause
    name, value = splits[0]
    return match(name, names, str) or _field(move, name or clause), value


def _field(move: MoveType, name: str) -> str:
    if name not in move.model_fields:
        options = [_spoken(option) for option in _options(move)]
        advice = f"It takes {listed(options) or 'none'}."
        raise unknown(name, f"option of this {'roll' if move is Dice else move.name}", options, advice)
    return name


def _value(move: MoveType, name: str, text: str) -> object:
    annotation: Any = move.model_fields[name].annotation
    choices = _choices(move, name)
    text = checked(text, f"The {_spoken(name)}", limits.ROLL_TEXT)
    kinds = get_args(annotation) or (annotation,)
    if not text and (bool in kinds or choices):
        text = "yes" if bool in kinds else choices[0]
    elif choices and bool not in kinds:
        text = pick(text, choices, _spoken(name))
    numbers = [int(text)] if _WHOLE_NUMBER.fullmatch(text) else []
    for candidate in (text, *numbers) if text else ():
        with suppress(ValidationError):
            value = TypeAdapter(annotation).validate_python(candidate)
            if not isinstance(value, int) or abs(value) <= limits.NUMBER:
                return value
    wanted = "yes or no" if bool in kinds else "a value" if str in kinds else "a whole number within reason"
    raise RefusalError(f"The option {_spoken(name)} takes {wanted}.")


def _options(move: MoveType) -> list[str]:
    return [name for name in move.model_fields if name != move.text_option]


def _choices(move: MoveType, name: str) -> list[str]:
    def within(annotation: object) -> Iterator[object]:
        if get_origin(annotation) is Literal:
            yield from get_args(annotation)
        elif isinstance(annotation, type) and issubclass(annotation, Enum):
            yield from (member.value for member in annotation)
        else:
            for part in get_args(annotation):
                yield from within(part)

    return [str(choice) for choice in within(move.model_fields[name].annotation)]


def _spoken(name: str) -> str:
    return name.replace("_", " ")
