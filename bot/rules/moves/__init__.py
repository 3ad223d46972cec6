"""A move is something that a character does, with its options. A table is where it is played."""

from bot.rules.moves.move import Move, Odds, Offer, PlannedMove, Role, Targeting
from bot.rules.moves.table import Apply, Question, Table

__all__ = ["Apply", "Move", "Odds", "Offer", "PlannedMove", "Question", "Role", "Table", "Targeting"]
