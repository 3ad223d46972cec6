"""From uploaded bytes to clean text, JSON or TOML."""

import json
import math
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, PlainSerializer, ValidationError
from pydantic_core import ErrorDetails

from bot import limits
from bot.errors import RefusalError
from bot.reading.problems import in_words
from bot.text import clean, quoted, shorten

ModelT = TypeVar("ModelT", bound=BaseModel)
Document = dict[str, Any]
# Written as a string, because most readers of JSON round numbers this large.
DiscordId = Annotated[int, Field(gt=0, lt=2**63), PlainSerializer(str)]
RecordId = Annotated[str, Field(pattern=r"^[0-9a-f]{18,20}$")]
Date = Annotated[int, Field(ge=0, le=32_503_680_000)]
"""In Unix time, up to the year 3000."""

FORMAT = 2
GZIP = b"\x1f\x8b"
ZIP = b"PK\x03\x04"

_DEEPEST = 16
MOST_VALUES = 100_000
_LONGEST_KEY = 2 * limits.NAME
_LARGEST_INTEGER = 2**63 - 1
_TOO_DEEP = f"That file is nested too deeply: more than {_DEEPEST} levels."
TOO_MANY_VALUES = "That file is too big or nested too deeply: no file of ours holds so many values."
_NUMBER_TOO_LONG = "That file holds a number that is far too long."
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_NOT_TEXT = {
    "a PDF": (b"%PDF",),
    "a picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"RIFF"),
    "a document, a workbook or an archive": (ZIP, GZIP, b"\xd0\xcf\x11\xe0", b"{\\rtf"),
}
_WEB_PAGE = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|meta|table|div|!--)", re.IGNORECASE
)
_TOML_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?(?:"{3,5}|\Z)|\'\'\'.*?(?:'{3,5}|\Z)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#[^\n]*''',
    re.DOTALL,
)
_CODE_FENCE = re.compile(r"```\w* *(\n.*)```", re.DOTALL)
_FORMAT_NUMBER = re.compile(r"([1-9]\d{0,20})(?:\.0)?")
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[^.\n=,]*+){{{_DEEPEST}}}")


def mebibytes(size: int) -> str:
    return f"{math.ceil(size / 2**20 * 10) / 10:g} MiB"


def read_text(content: bytes, advice: str = "Attach it as plain text.") -> str:
    """Whatever its encoding and line endings. `advice` is for a file that isn't text."""
    for what, openings in _NOT_TEXT.items():
        if content.startswith(openings):
            raise RefusalError(f"That isn't a text file but {what}. {advice}")
    from charset_normalizer import from_bytes  # noqa: PLC0415 (few commands need it)

    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1)
    # With only a word or two beyond ASCII, the library can rank cp1252 above valid UTF-8.
    as_utf_8 = (each for each in readings if each.encoding == "utf_8" and "\0" not in str(each))
    decoded = next(as_utf_8, readings.best())
    if decoded is None or "\0" in (text := str(decoded)).rstrip("\0"):
        raise RefusalError(f"That isn't a text file, or it is damaged or cut short. {advice}")
    if _WEB_PAGE.match(text):
        raise RefusalError(f"That isn't a text file but a web page. {advice}")
    text = re.sub("\r\r?\n|\r", "\n", text).lstrip("\ufeff").rstrip("\0\x1a")
    if fenced := _CODE_FENCE.fullmatch(text.strip()):
        # The fence's line stays as an empty one, so that errors count lines as the file does.
        text = fenced[1]
    if not text.strip():
        raise RefusalError("That file is empty.")
    return text


def too_many_values(text: str) -> bool:
    """The JSON parser lets no other thread run until it ends an object, so its work is bounded first."""
    return sum(map(text.count, ",{[")) > MOST_VALUES


def read_export(text: str, kind: str) -> Document:
    """A small one of our own JSON files."""
    if too_many_values(text):
        raise RefusalError(TOO_MANY_VALUES)
    try:
        document = json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise RefusalError(f"That file isn't valid JSON: {error.msg.lower()} ({where}).") from None
    except RecursionError:
        raise RefusalError(_TOO_DEEP) from None
    except ValueError:
        raise RefusalError(_NUMBER_TOO_LONG) from None
    return _tidy_table(without_heading(document, kind), 1)


def without_heading(document: object, kind: str) -> Document:
    """It must be of the given kind, and of a format that this version knows."""
    version = _FORMAT_NUMBER.fullmatch(str(document.get("format"))) if isinstance(document, dict) else None
    if version is None or not isinstance(document, dict):
        raise RefusalError(f'That JSON isn\'t a Ten Again export, which begins with "format": {FORMAT}.')
    if int(version[1]) > FORMAT:
        raise RefusalError(
            f"That file is from a newer version of Ten Again: this one reads format {FORMAT}. "
            "Ask the bot's host to upgrade."
        )
    if (found := document.pop("kind", "sheet")) != kind:
        uses = {
            "sheet": "one sheet's export. Use /sheet import",
            "server": "a server's export. Use /data import",
            "person": "a person's data. To move a character, use /sheet export",
        }
        raise RefusalError(f"That file is {uses.get(str(found), 'an export of an unknown kind')}.")
    return {key: value for key, value in document.items() if key != "format"}


def read_toml(text: str) -> Document:
    # The parser is slow, and takes quadratic time over a long dotted key.
    structure = _TOML_STRING_OR_COMMENT.sub("", text)
    if _LONG_DOTTED_KEY.search(structure):
        raise RefusalError(_TOO_DEEP)
    if sum(map(structure.count, ",=[.")) > MOST_VALUES:
        raise RefusalError(TOO_MANY_VALUES)
    try:
        document = tomllib.loads(text.replace("\xa0", " "))
    except tomllib.TOMLDecodeError as error:
        advice = ' Quotes must be straight: ".' if "“" in text else ""
        raise RefusalError(
            f"That file isn't valid TOML: {shorten(clean(str(error)), 200)}.{advice}"
        ) from None
    except RecursionError:
        raise RefusalError(_TOO_DEEP) from None
    except ValueError:
        raise RefusalError(_NUMBER_TOO_LONG) from None
    return _tidy_table(document, 1)


def without_repeats(pairs: Iterable[tuple[str, object]]) -> Document:
    table: Document = {}
    for key, value in pairs:
        if key in table:
            raise RefusalError(f"That file gives {quoted(key)} twice in one place. Keep one.")
        table[key] = value
    return table


def _tidy_table(table: Mapping[str, object], depth: int) -> Document:
    """Every string as clean as a typed one, and nothing that the database couldn't keep."""
    return without_repeats((tidy_key(key), tidy(value, key, depth)) for key, value in table.items())


@lru_cache(maxsize=1024)
def tidy_key(key: str) -> str:
    if len(key) > _LONGEST_KEY:
        raise RefusalError(f"The name {quoted(key)} in that file is too long.")
    return clean(key)


def tidy(value: object, key: str, depth: int) -> object:
    if depth > _DEEPEST:
        raise RefusalError(_TOO_DEEP)
    match value:
        case str() if len(value) > limits.TRAITS_TEXT:
            raise RefusalError(f"The text of {quoted(key)} is over {limits.TRAITS_TEXT:,} characters long.")
        case str():
            return clean(value)
        case int() | float() if not abs(value) <= _LARGEST_INTEGER:
            raise RefusalError(f"The number given for {quoted(key)} is out of range.")
        case int() | float() | None:
            return value
        case dict():
            return _tidy_table(value, depth + 1)
        case list():
            return [tidy(item, key, depth + 1) for item in value]
    raise RefusalError(f"{quoted(key)} is given a date or a time. If it is text, put it in quotes.")


def validated(model: type[ModelT], document: object, within: tuple[str | int, ...] = ()) -> ModelT:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        problem = error.errors(include_url=False, include_input=False)[0]
        raise RefusalError(
            f"That file can't be used: {explained(problem, within + problem['loc'])}"
        ) from None


def each_validated(model: type[ModelT], items: Iterable[object], field: str) -> Iterator[ModelT]:
    return (validated(model, item, (field, index)) for index, item in enumerate(items))


def explained(problem: ErrorDetails, path: Iterable[str | int]) -> str:
    """`gear 2, kind: it can be …`, counting from 1."""
    where = "".join(f" {part + 1}" if isinstance(part, int) else f", {part}" for part in path).lstrip(", ")
    message = shorten(in_words(problem), limits.COMMENT)
    return f"{where}: {message}." if where else f"{message}."
