"""How much room a server's notes and pictures may take."""

from collections.abc import Iterable, Iterator

from bot import limits
from bot.errors import RefusalError
from bot.play.records.campaigns import Note
from bot.play.records.pictures import StoredPicture
from bot.play.scene import Scene
from bot.store.records import AFTER_ANY_TEXT, Row


async def require_room(scene: Scene, type_: type[Note | StoredPicture], added: int) -> None:
    """For so many more bytes."""
    if added <= 0:
        return
    used = await scene.archive.read(lambda reader: reader.size(type_.kind, "", AFTER_ANY_TEXT))
    if type_ is Note:
        most, advice = limits.NOTE_BYTES_PER_SERVER, "Remove some with /notes."
    else:
        most = limits.PICTURE_BYTES_PER_SERVER
        advice = "One that is removed or replaced makes room once /history no longer reaches back to it."
    if used + added > most:
        raise RefusalError(f"This server's {type_.kind}s have filled their {most >> 20} MiB. {advice}")


def with_few_enough_pictures(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows of a file that replaces all of a server's data."""
    seen, room = set[str](), limits.PICTURE_BYTES_PER_SERVER
    for row in rows:
        if row.kind == StoredPicture.kind and row.key not in seen:
            seen.add(row.key)
            if (room := room - len(row.body)) < 0:
                most = limits.PICTURE_BYTES_PER_SERVER >> 20
                raise RefusalError(f"That file's pictures need over {most} MiB. Take some out of it.")
        yield row
