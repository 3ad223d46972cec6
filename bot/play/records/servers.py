"""What a server or a channel has set."""

from typing import ClassVar

from pydantic import Field, JsonValue

from bot.play.records.base import Record
from bot.store.records import SERVER_SETTINGS


class Settings(Record):
    kind: ClassVar[str] = "settings"

    channel: int | None = None
    """None for the whole server's, which alone has switches and homebrew."""
    game: str | None = None
    gm_users: list[int] = Field(default_factory=list)
    gm_roles: list[int] = Field(default_factory=list)
    switches: dict[str, dict[str, bool | int]] = Field(default_factory=dict)
    homebrew: dict[str, int] = Field(default_factory=dict)
    """For each game that has any, a stamp that changes with it, so that it needn't be read each time."""

    @property
    def key(self) -> str:
        return SERVER_SETTINGS if self.channel is None else str(self.channel)


class Homebrew(Record):
    kind: ClassVar[str] = "homebrew"

    game: str
    tables: dict[str, list[dict[str, JsonValue]]]

    @property
    def key(self) -> str:
        return self.game
