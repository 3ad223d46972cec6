"""Who is asking, and from where."""

from dataclasses import dataclass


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
