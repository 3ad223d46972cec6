"""Who is asking, and from where."""

from dataclasses import dataclass, field
from sys import maxsize
from typing import NamedTuple


class Room(NamedTuple):
    """How much the caller's screen holds, for the actions that deal a long list into pages."""

    choices: int = maxsize
    """In a menu, or a list of suggestions."""
    rows: int = maxsize
    """Of controls. A menu takes a whole one."""
    buttons_in_a_row: int = maxsize
    box_text: int = maxsize


@dataclass(frozen=True, slots=True)
class Caller:
    server: int | None
    """None in a DM, or where only the person has installed the bot."""
    channel: int
    campaign: int
    """The channel whose game, GMs and party apply: a thread's parent."""
    user: int = 0
    roles: frozenset[int] = frozenset()
    manages_server: bool = False
    request: int = 0
    """The interaction's id. These are unique and rise, so they also serve as ids and versions."""
    at: int = 0
    """Unix time."""
    message: int | None = None
    """The public message whose control was used, which a later reply can continue."""
    turn_card: int | None = None
    """The message that announces the turn which this click is for, if no result has replaced it yet."""
    room: Room = field(default_factory=Room)
    in_private_thread: bool = False
