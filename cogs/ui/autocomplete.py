"""Autocomplete for names. Typed text works without it."""

import re
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

from discord import app_commands

from bot.play import bestiary, suggestions
from bot.play.scene import Scene
from cogs.ui import sizes
from cogs.ui.base import Interaction

Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]
NameSource = Callable[[Scene, str, app_commands.Namespace, str | None], Awaitable[Iterable[str]]]
"""Given what is being typed, the other options, and the game that the command is about, if it says."""


def completer(source: NameSource, *, separators: str = "") -> Completer:
    """With `separators`, the option is a list, and only its last item is completed."""

    async def complete(interaction: Interaction, current: str) -> list[app_commands.Choice[str]]:
        last = re.split(f"[{re.escape(separators)}]", current)[-1].lstrip() if separators else current
        head = current[: len(current) - len(last)]

        async def query(scene: Scene) -> Iterable[str]:
            return await source(scene, last, interaction.namespace, _game_of(scene, interaction))

        names = await interaction.client.responder.suggest(interaction, query)
        # Label and value are the same, because clients sometimes submit the label.
        texts = (head + name for name in suggestions.narrowed(names, last)[: sizes.CHOICES])
        return [
            app_commands.Choice(name=text, value=text)
            for text in texts
            if sizes.length(text) <= sizes.CHOICE_TEXT
        ]

    return complete


def _game_of(scene: Scene, interaction: Interaction) -> str | None:
    """A game's commands are grouped under its key; others may have a game option."""
    root = interaction.command.qualified_name.partition(" ")[0] if interaction.command else ""
    if root in scene.games:
        return root
    typed = interaction.namespace.game
    return scene.find_game(typed).key if typed else None


def from_sheet(names: suggestions.Names, *, separators: str = "") -> Completer:
    """Complete from `names(game, figure)`, for the character that the command is about."""

    async def source(scene: Scene, _: str, options: app_commands.Namespace, game: str | None) -> list[str]:
        return await suggestions.from_sheet(scene, names, options.character, game)

    return completer(source, separators=separators)


async def _own(scene: Scene, typed: str, _: app_commands.Namespace, game: str | None) -> list[str]:
    return await suggestions.characters(scene, typed, game, only_own=True)


async def _anyone(scene: Scene, typed: str, _: app_commands.Namespace, game: str | None) -> list[str]:
    return await suggestions.characters(scene, typed, game, only_own=False)


async def _creatures(scene: Scene, _: str, __: app_commands.Namespace, game: str | None) -> list[str]:
    return [
        name for each in suggestions.likely_games(scene, game) for name in bestiary.names(scene, each.key)
    ]


async def games(interaction: Interaction, current: str) -> list[app_commands.Choice[str]]:
    titles = {game.title: game.key for game in interaction.client.play.games.values()}
    found = [title for title, key in titles.items() if suggestions.narrowed((title, key), current)]
    return [app_commands.Choice(name=title, value=titles[title]) for title in found]


creatures = completer(_creatures)
own_characters = completer(_own)
any_character = completer(_anyone)
several_characters = completer(_anyone, separators=",")
trait_list = from_sheet(
    lambda game, figure: [*figure.vocabulary.names, *game.book.details.names], separators=",;"
)
pool_traits = from_sheet(lambda _, figure: figure.vocabulary.names, separators="+-")
specialties = from_sheet(
    lambda _, figure: [name for names in figure.sheet.specialties.values() for name in names]
)
carried_gear = from_sheet(lambda _, figure: [item.label for item in figure.sheet.gear])
