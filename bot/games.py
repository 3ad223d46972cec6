"""The registry of games, which `create_bot` hands down."""

from bot.rules import dnd, dq, wod
from bot.rules.game import AnyGame

GAMES: tuple[AnyGame, ...] = (wod.GAME, dnd.GAME, dq.GAME)
