"""Writing an export a piece at a time. An iterator in the content becomes a list in the file."""

import gzip
import io
import json
import re
from collections.abc import Iterator

from bot import limits
from bot.errors import RefusalError
from bot.play.replies import File
from bot.play.transfer.documents import FORMAT, Document

_COMPACT = json.JSONEncoder(ensure_ascii=False)
_SPACIOUS = json.JSONEncoder(ensure_ascii=False, indent=2)


class TooBigError(RefusalError):
    def __init__(self) -> None:
        super().__init__("There is too much to fit in one attachment. Ask the bot's host for a backup.")


def export_file(name: str, kind: str, content: Document, *, packed: bool = False) -> File:
    """Laid out for people to read, unless it is `packed`. One too big to attach as it is gets gzipped."""
    plain, zipped, size = io.BytesIO(), io.BytesIO(), 0
    with gzip.GzipFile(fileobj=zipped, mode="wb", compresslevel=6, mtime=0) as zipping:
        for block in _blocks({"format": FORMAT, "kind": kind, **content}, None if packed else ""):
            size += zipping.write(block)
            if not packed and size <= limits.EXPORT_BYTES:
                plain.write(block)
            too_big_to_import = kind != "person" and size > limits.EXPORT_UNPACKED_BYTES
            _require_fit(not too_big_to_import and zipped.tell() <= limits.EXPORT_BYTES)
    stem = re.sub(r"\W+", "-", name.lower()).strip("-") or kind
    if plain.tell() == size:
        return File(f"{stem}.json", plain.getvalue())
    _require_fit(zipped.tell() <= limits.EXPORT_BYTES)
    return File(f"{stem}.json.gz", zipped.getvalue())


def _require_fit(fits: bool) -> None:
    if not fits:
        raise TooBigError


def _blocks(document: Document, margin: str | None) -> Iterator[bytes]:
    block = bytearray()
    for piece in _pieces(document, margin):
        block += piece.encode()
        if len(block) > io.DEFAULT_BUFFER_SIZE:
            yield bytes(block)
            block.clear()
    yield bytes(block + b"\n")


def _pieces(value: object, margin: str | None) -> Iterator[str]:
    """Without a margin, all goes on one line."""
    if isinstance(value, Iterator):
        yield from _enclosed("[]", (("", item) for item in value), margin)
    elif isinstance(value, dict) and _holds_iterator(value):
        yield from _enclosed(
            "{}", ((f"{_COMPACT.encode(key)}: ", item) for key, item in value.items()), margin
        )
    elif margin is None or _is_flat(value):
        yield _COMPACT.encode(value)
    else:
        yield _SPACIOUS.encode(value).replace("\n", f"\n{margin}")


def _enclosed(brackets: str, members: Iterator[tuple[str, object]], margin: str | None) -> Iterator[str]:
    inner = None if margin is None else f"{margin}  "
    line_break, comma = "" if inner is None else f"\n{inner}", ""
    yield brackets[0]
    for label, item in members:
        yield f"{comma}{line_break}{label}"
        yield from _pieces(item, inner)
        comma = ","
    yield f"{line_break.removesuffix('  ') if comma else ''}{brackets[1]}"


def _holds_iterator(table: Document) -> bool:
    return any(
        isinstance(each, Iterator) or (isinstance(each, dict) and _holds_iterator(each))
        for each in table.values()
    )


def _is_flat(value: object) -> bool:
    """Such as a line of an XP log, which reads best on one line."""
    return (
        isinstance(value, dict) and len(value) <= 3 and all(isinstance(v, str | int) for v in value.values())
    )
