"""A picture in an export: base64, in pieces no longer than the file's other texts."""

from base64 import b64decode, b64encode
from dataclasses import dataclass
from math import inf

from bot import limits
from bot.errors import RefusalError
from bot.play.records.pictures import StoredPicture
from bot.play.stored_pictures import Use
from bot.store.reader import Reader


def written(content: bytes) -> list[str]:
    text = b64encode(content).decode()
    return [text[start : start + limits.TRAITS_TEXT] for start in range(0, len(text), limits.TRAITS_TEXT)]


def read(pieces: list[str], use: Use) -> StoredPicture | None:
    """It blocks."""
    if not pieces:
        return None
    from bot.pictures import uploads  # noqa: PLC0415

    try:
        return StoredPicture.of(
            uploads.imported(b64decode("".join(pieces), validate=True), uploads.SIZES[use])
        )
    except (ValueError, RefusalError):
        raise RefusalError(
            f"The {use} in that file is damaged, or larger than any that I export. Take it out of the file."
        ) from None


@dataclass
class Album:
    """Hands an export its pictures for as long as they fit."""

    reader: Reader
    room: float = inf
    used: int = 0
    left_out: int = 0

    def field(self, use: Use, picture: str | None) -> dict[str, list[str]]:
        """Empty if there is nothing to write."""
        row = self.reader.row(StoredPicture.kind, picture) if picture else None
        if row is None:
            return {}
        content = StoredPicture.decode(row.body, None).content
        if self.used + len(content) > self.room:
            self.left_out += 1
            return {}
        self.used += len(content)
        return {use: written(content)}

    def smaller(self) -> "Album":
        """For another try, after this one made too big a file."""
        return Album(self.reader, max(0, self.used - limits.EXPORT_BYTES // 8))
