"""Reading an export of any legal size in bounded memory, without keeping other threads waiting."""

import asyncio
import codecs
import gzip
import io
import json
import pickle
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from typing import Annotated, Any, TypeVar

import ijson  # type: ignore[import-untyped]
from pydantic import PlainValidator

from bot import limits
from bot.errors import RefusalError
from bot.play.transfer import documents
from bot.play.transfer.documents import Document

T = TypeVar("T")

_ONE_AT_A_TIME = ThreadPoolExecutor(1, "big-upload")
_BLOCK = 1 << 15
_MOST_BLOCKS_A_VALUE = 32
_MOST_VALUES_OF_A_SERVER = 5 * documents.MOST_VALUES
"""The long lists don't count towards it, so it mainly bounds the homebrew."""
_LONG_LISTS = {
    ("ledger",),
    ("settings",),
    ("choices",),
    ("encounters",),
    ("notes",),
    ("purses",),
    ("characters",),
    ("characters", "", "sheet", "ledger"),
}


class Spool:
    """A long list of tables, each packed until its turn comes."""

    def __init__(self) -> None:
        self._packed = io.BytesIO()
        self._length = 0

    def append(self, table: Document) -> None:
        pickle.dump(table, self._packed)
        self._length += 1

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Document]:
        packed = io.BytesIO(self._packed.getvalue())
        # Only what `append` pickled is ever loaded.
        return (pickle.load(packed) for _ in range(self._length))  # noqa: S301


def _long_list(given: object) -> list[Any] | Spool:
    if not isinstance(given, list | Spool):
        raise ValueError("it should be a list")
    return given


LongList = Annotated[list[Any] | Spool, PlainValidator(_long_list)]
"""A field whose items are still to be checked, one at a time."""


async def in_a_thread(content: bytes, reading: Callable[[], T]) -> T:
    """Files that may be big take turns. Together they would use up the memory, and every thread."""
    may_be_big = len(content) > limits.UPLOAD_BYTES or content.startswith(documents.GZIP)
    return await asyncio.get_running_loop().run_in_executor(_ONE_AT_A_TIME if may_be_big else None, reading)


def read(content: bytes, kind: str) -> Document:
    """A file of ours, gzipped or not. In a big one, the long lists come as spools."""
    size = 0
    for block in _blocks(content):
        if (size := size + len(block)) > (most := limits.EXPORT_UNPACKED_BYTES):
            raise RefusalError(f"That file is too big: unpacked, it is over {documents.mebibytes(most)}.")
    if size <= limits.UPLOAD_BYTES:
        # People edit and paste the small ones, and this way an error names its line.
        text = documents.read_text(b"".join(_blocks(content)))
        if not documents.too_many_values(text):
            return documents.read_export(text, kind)
        content = text.encode()
    events = _events(content)
    budget = _MOST_VALUES_OF_A_SERVER if kind == "server" else documents.MOST_VALUES
    document = _Builder(events, budget).value(*next(events), ())
    # Going on to the end finds whatever follows the document.
    next(events, None)
    return documents.without_heading(document, kind)


def _blocks(content: bytes) -> Iterator[bytes]:
    file = io.BytesIO(content)
    source = gzip.GzipFile(fileobj=file) if content.startswith(documents.GZIP) else file
    try:
        yield from iter(partial(source.read, _BLOCK), b"")
    except (OSError, EOFError, zlib.error):
        raise RefusalError("That file is damaged or cut short. Download the export again.") from None


def _events(content: bytes) -> Iterator[tuple[str, Any]]:
    blocks = _blocks(content)
    first = next(blocks)
    events = ijson.sendable_list()
    parser, silent = ijson.basic_parse_coro(events, use_float=True), 0
    try:
        for text in codecs.iterdecode(chain([first], blocks), json.detect_encoding(first)):
            parser.send(text.encode())
            # The parser starts an unfinished value afresh with each block, which takes quadratic time.
            silent = 0 if events else silent + 1
            if silent > _MOST_BLOCKS_A_VALUE:
                raise RefusalError("That file holds a text, a number or a gap that is far too long.")
            yield from events
            events.clear()
        parser.close()
    except (ijson.JSONError, UnicodeError):
        raise RefusalError(
            "That file isn't valid JSON, or is cut short. Download the export again."
        ) from None
    yield from events


class _Builder:
    """Makes one value from the parser's events. Each item of a long list has a budget of its own."""

    def __init__(self, events: Iterator[tuple[str, Any]], budget: int) -> None:
        self._events = events
        self._budget = budget

    def value(self, event: str, given: object, path: tuple[str, ...]) -> object:
        """In the path, an empty name stands for a list's item."""
        self._budget -= 1
        if self._budget < 0:
            raise RefusalError(documents.TOO_MANY_VALUES)
        plain = documents.tidy(given, next(filter(None, reversed(path)), ""), len(path))
        if event == "start_map":
            return documents.without_repeats(self._members(path))
        if event != "start_array":
            return plain
        if path in _LONG_LISTS:
            return self._spool(path)
        return [self.value(*item, (*path, "")) for item in self._until("end_array")]

    def _members(self, path: tuple[str, ...]) -> Iterator[tuple[str, object]]:
        for _, given in self._until("end_map"):
            key = documents.tidy_key(given)
            yield key, self.value(*next(self._events), (*path, key))

    def _spool(self, path: tuple[str, ...]) -> Spool:
        spool = Spool()
        for item in self._until("end_array"):
            table = _Builder(self._events, documents.MOST_VALUES).value(*item, (*path, ""))
            if not (table and isinstance(table, dict)):
                raise RefusalError(f"That file can't be used: {path[-1]} {len(spool) + 1} has no fields.")
            spool.append(table)
        return spool

    def _until(self, end: str) -> Iterator[tuple[str, Any]]:
        return iter(self._events.__next__, (end, None))
