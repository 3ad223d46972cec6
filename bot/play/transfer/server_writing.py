"""Writing a server's export. If one file can't hold it all, the biggest sheets stay out."""

from collections.abc import Collection, Iterator
from itertools import accumulate
from typing import Any

from bot import limits
from bot.play.characters import ledgers
from bot.play.records.base import Record
from bot.play.records.characters import AnyCharacter, Character, Choice, Ledger
from bot.play.records.encounters import PreparedEncounter
from bot.play.records.servers import Homebrew, Settings
from bot.play.replies import File
from bot.play.transfer import sheet_file
from bot.play.transfer.documents import Document
from bot.play.transfer.export_writing import TooBigError, export_file
from bot.play.transfer.server_file import FiledCharacter, FiledChoice, FiledEncounter, FiledSettings, Games
from bot.store.reader import Reader

_KEPT_AT_EACH_TRY = 0.75


def write_server(server: int, reader: Reader, games: Games) -> tuple[File, list[str]]:
    """The file, and the names of the sheets that it lacks, biggest first."""
    lacking: list[str] = []
    tries = _more_and_more_left_out(reader, games)
    while True:
        try:
            content = _content(server, reader, games, set(lacking))
            return export_file("tenagain-server", "server", content, packed=True), lacking
        except TooBigError:
            if not (lacking := next(tries, [])):
                raise


def _more_and_more_left_out(reader: Reader, games: Games) -> Iterator[list[str]]:
    """Only writing the file tells how well it packs, so each try keeps fewer bytes than the last."""
    sheets = sorted((_size(reader, each), each.name) for each in _characters(reader, games))
    totals = list(accumulate(size for size, _ in sheets))
    while totals:
        room = min(totals[-1] * _KEPT_AT_EACH_TRY, limits.EXPORT_UNPACKED_BYTES)
        totals = [total for total in totals if total <= room]
        yield [name for _, name in reversed(sheets[len(totals) :])]


def _size(reader: Reader, character: AnyCharacter) -> int:
    log = Ledger(sheet=character.id, log=character.log)
    _, end = log.later_parts
    return len(character.body().encode()) + reader.size(Ledger.kind, log.key, end)


def _content(server: int, reader: Reader, games: Games, lacking: Collection[str]) -> Document:
    """Its lists are read from the database as they are written out."""
    return {
        "server": str(server),
        **({"sheets_left_out": len(lacking)} if lacking else {}),
        "settings": (
            FiledSettings(**each.model_dump(exclude={"homebrew"})).model_dump()
            for each in _stored(reader, games, Settings)
        ),
        "homebrew": {each.game: each.tables for each in _stored(reader, games, Homebrew)},
        "characters": (
            _written(reader, each) for each in _characters(reader, games) if each.name not in lacking
        ),
        "choices": (FiledChoice(**each.model_dump()).model_dump() for each in _stored(reader, games, Choice)),
        "encounters": (
            FiledEncounter(**each.model_dump()).model_dump()
            for each in _stored(reader, games, PreparedEncounter)
        ),
    }


def _written(reader: Reader, character: AnyCharacter) -> Document:
    standing = character.model_dump(include=set(FiledCharacter.model_fields) - {"sheet"})
    unset = {field for field in ("given_by", "master") if standing[field] in (None, "")}
    return {
        **FiledCharacter(**standing, sheet={}).model_dump(exclude=unset),
        "sheet": sheet_file.write_sheet(character.sheet, ledgers.lines(reader, character), npc=character.npc),
    }


def _characters(reader: Reader, games: Games) -> Iterator[AnyCharacter]:
    return (each for each in _stored(reader, games, Character) if not each.temporary)


def _stored(reader: Reader, games: Games, type_: type[Record]) -> Iterator[Any]:
    return (type_.decode(row.body, games.get(row.game or "")) for row in reader.rows(type_.kind))
