"""Options that many commands share, described and completed once."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from discord import app_commands

from cogs.ui import autocomplete
from cogs.ui.autocomplete import Completer

CallbackT = TypeVar("CallbackT", bound=Callable[..., Any])
Option = str | tuple[str, Completer]

CREATURE = ("From the bestiary", autocomplete.creatures)
_SHARED: dict[str, Option] = {
    "character": ("Whose sheet. Left out: the one you play here", autocomplete.own_characters),
    "target": ("A combatant here, or any sheet of this server", autocomplete.any_character),
    "game": ("Which game", autocomplete.games),
    "specialty": ("One of the character's specialties that applies", autocomplete.specialties),
    "comment": "A note to show with the result",
    "visibility": "Who sees it: everyone, only you, or only a GM",
}


def options(**own: Option) -> Callable[[CallbackT], CallbackT]:
    """Give each option its description, or its description and completer. Shared ones need no mention."""

    def decorate(callback: CallbackT) -> CallbackT:
        names = inspect.signature(callback).parameters
        for name, option in ({name: _SHARED[name] for name in names if name in _SHARED} | own).items():
            description, complete = (option, None) if isinstance(option, str) else option
            app_commands.describe(**{name: description})(callback)
            if complete:
                app_commands.autocomplete(**{name: complete})(callback)
        return callback

    return decorate
