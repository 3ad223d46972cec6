"""The options that `/effect` and `/init effect` share."""

from discord.app_commands import Namespace, Range

from bot.play import effects, suggestions
from bot.play.scene import Scene
from bot.rules.modifiers import MOST_ROUNDS
from cogs.ui import autocomplete
from cogs.ui.options import Option

Rounds = Range[int, 1, MOST_ROUNDS]
Amount = Range[int, -100, 100]


async def _names(scene: Scene, _typed: str, given: Namespace, _game: str | None) -> list[str]:
    return await effects.names(scene, given.character)


async def _targets(scene: Scene, _typed: str, _given: Namespace, _game: str | None) -> list[str]:
    return [name for game in suggestions.likely_games(scene, None) for name in game.combat.effect_targets]


EFFECT_OPTIONS: dict[str, Option] = {
    "name": ("A known condition, which brings its rules, or any name", autocomplete.completer(_names)),
    "rounds": "How many of its turns it covers",
    "modifier": "Dice or points to add, or with a minus to take away",
    "to": ("What the modifier changes. Left out: all rolls", autocomplete.completer(_targets)),
    "remove": "Lift the effect of this name",
}
