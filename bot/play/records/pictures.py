"""Portraits and map backgrounds."""

from hashlib import sha256
from typing import ClassVar, Self

from pydantic import ConfigDict

from bot.play.records.base import Record


class StoredPicture(Record):
    """It never changes, so other records and the journal hold only its id."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    kind: ClassVar[str] = "picture"
    journaled: ClassVar[bool] = False

    id: str
    content: bytes

    @classmethod
    def of(cls, content: bytes) -> Self:
        """Equal pictures get one id, and so are stored once."""
        return cls(id=sha256(content).hexdigest()[:32], content=content)

    @property
    def key(self) -> str:
        return self.id
