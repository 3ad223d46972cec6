"""Reading a whole command from one line, as Discord's own client does with a pasted one."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from discord import AppCommandOptionType, app_commands
from pydantic import TypeAdapter, ValidationError

from bot.errors import RefusalError
from bot.text import clean, fold, plain, quoted

_READERS: Mapping[AppCommandOptionType, tuple[TypeAdapter[Any], str]] = {
    AppCommandOptionType.integer: (TypeAdapter(int), "a whole number"),
    AppCommandOptionType.number: (TypeAdapter(float), "a number"),
    AppCommandOptionType.boolean: (TypeAdapter(bool), "yes or no"),
}
_IN_QUOTES = re.compile("""["“”„]([^"“”]*)["“”][.,]?|['‘’]([^'‘’]*)['‘’][.,]?""")


def commands_in(message: str) -> list[str]:
    """The lines that are commands, without any backticks that they were copied with."""
    lines = (clean(line).strip("` ") for line in message.splitlines())
    return [line for line in lines if plain(line).startswith("/")]


def read_command(line: str, commands: Iterable[object]) -> tuple[str, dict[str, object]]:
    """`/wod roll pool:7 willpower:yes`. What comes before any option's name goes to the first option."""
    words = clean(line).lstrip("/／").split()
    for command in commands:
        if isinstance(command, app_commands.Command):
            path = command.qualified_name.split()
            if [fold(word).rstrip(".") for word in words[: len(path)]] == list(map(fold, path)):
                return command.qualified_name, _options(" ".join(words[len(path) :]), command.parameters)
    raise RefusalError(f"{quoted(line)} is not a command. Type / to see them all.")


def _options(text: str, parameters: list[app_commands.Parameter]) -> dict[str, object]:
    if not parameters:
        return {}
    by_name = {parameter.display_name: parameter for parameter in parameters}
    unnamed, *parts = re.split(rf"(?:^|,? )((?ai:{'|'.join(by_name)})) ?[:：]", text)
    typed = {parameters[0].display_name: unnamed} if unnamed else {}
    typed.update(zip(map(str.lower, parts[::2]), parts[1::2], strict=True))
    return {name: _value(_unquoted(value.strip()), by_name[name]) for name, value in typed.items()}


def _unquoted(text: str) -> str:
    found = _IN_QUOTES.fullmatch(text)
    return "".join(found.groups("")) if found else text


def _value(text: str, parameter: app_commands.Parameter) -> object:
    # A phone turns two spaces into a full stop.
    word = plain(text).rstrip(".!")
    for choice in parameter.choices:
        if fold(word) in (fold(choice.name), fold(str(choice.value))):
            return choice.value
    if parameter.type not in _READERS:
        return text
    reader, kind = _READERS[parameter.type]
    try:
        return reader.validate_python(word)
    except ValidationError:
        raise RefusalError(f"{parameter.display_name} takes {kind}, not {quoted(text)}.") from None
