"""Reading a whole command from one line, as Discord's own client does with a pasted one."""

import re
from collections.abc import Iterable

from discord import AppCommandOptionType, app_commands

from bot.errors import RefusalError
from bot.text import fold, quoted


def read_command(line: str, commands: Iterable[object]) -> tuple[str, dict[str, object]]:
    """`/wod roll pool:7 willpower:true`. What comes before any option's name goes to the first option."""
    words = line.strip().removeprefix("/").split()
    for command in commands:
        if isinstance(command, app_commands.Command):
            path = command.qualified_name.split()
            if [word.lower() for word in words[: len(path)]] == path:
                return command.qualified_name, _options(" ".join(words[len(path) :]), command.parameters)
    raise RefusalError(f"{quoted(line)} is not a command. Type / to see them all.")


def _options(text: str, parameters: list[app_commands.Parameter]) -> dict[str, object]:
    if not parameters:
        return {}
    by_name = {parameter.display_name: parameter for parameter in parameters}
    unnamed, *parts = re.split(rf"(?:^| )({'|'.join(by_name)}):", text)
    typed = {parameters[0].display_name: unnamed} if unnamed else {}
    typed.update(zip(parts[::2], parts[1::2], strict=True))
    return {name: _value(value.strip(), by_name[name]) for name, value in typed.items()}


def _value(text: str, parameter: app_commands.Parameter) -> object:
    for choice in parameter.choices:
        if fold(text) in (fold(choice.name), fold(str(choice.value))):
            return choice.value
    try:
        match parameter.type:
            case AppCommandOptionType.integer:
                return int(text)
            case AppCommandOptionType.number:
                return float(text)
            case AppCommandOptionType.boolean:
                return {"true": True, "false": False}[text.lower()]
            case _:
                return text
    except (KeyError, ValueError):
        raise RefusalError(f"{parameter.display_name} takes {parameter.type.name} values only.") from None
