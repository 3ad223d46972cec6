"""The registry of games, which `create_bot` hands down."""

from importlib import import_module
from importlib.util import find_spec

from bot.rules.game import AnyGame

GAMES: tuple[AnyGame, ...] = tuple(
    import_module(f"bot.rules.{key}").GAME for key in ("wod", "dnd", "dq") if find_spec(f"bot.rules.{key}")
)
