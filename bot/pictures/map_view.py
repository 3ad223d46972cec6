"""All that a picture of the map shows. Equal views are drawn byte for byte the same."""

from typing import NamedTuple

from bot.rules.ground import Ground
from bot.rules.hexes import Facing, Hex


class Token(NamedTuple):
    name: str
    initials: str
    """Up to three characters, unique in the view."""
    hex: Hex
    facing: Facing
    side: int
    """0 is the party, 1 their foes, and any other side follows."""
    health: float
    """The share that is left."""
    down: bool = False
    conditions: tuple[str, ...] = ()
    portrait: bytes | None = None
    has_the_turn: bool = False
    hidden: bool = False
    """Only a GM's view has such tokens."""


class MapView(NamedTuple):
    ground: Ground
    tokens: tuple[Token, ...] = ()
    background: bytes | None = None
    reach: frozenset[Hex] = frozenset()
    """Where the one whose turn it is can go and still act."""
    further: frozenset[Hex] = frozenset()
    """Where it can go beyond those, if it does nothing else."""
    trail: tuple[Hex, ...] = ()
    """The last move, from where it began."""
    area: frozenset[Hex] = frozenset()
    """What a spell would cover."""
    whole: bool = False
    """Otherwise a large map is cropped to the action."""
    alt: str = ""
    """The same in words, for those who can't see it."""
