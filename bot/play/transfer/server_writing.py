"""Writing a server's export. If it doesn't all fit, pictures stay out, and then the biggest sheets."""

from collections.abc import Collection, Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from bot import limits
from bot.play.characters import ledgers
from bot.play.records.base import Record
from bot.play.records.campaigns import Note, PartyPurse
from bot.play.records.characters import AnyCharacter, Character, Choice, Ledger
from bot.play.records.encounters import PreparedEncounter
from bot.play.records.servers import Homebrew, Settings
from bot.play.replies import File
from bot.play.transfer import filed_encounters, sheet_file
from bot.play.transfer.documents import Document
from bot.play.transfer.export_writing import TooBigError, export_file
from bot.play.transfer.filed_campaigns import FiledNote, FiledPurse
from bot.play.transfer.filed_pictures import Album
from bot.play.transfer.server_file import FiledCharacter, FiledChoice, FiledSettings, Games
from bot.store.reader import Reader

_KEPT_AT_EACH_TRY = 0.75


class Written(NamedTuple):
    file: File
    sheets_left_out: list[str]
    """By name, biggest first."""
    pictures_left_out: int


def write_server(server: int, reader: Reader, games: Games) -> Written:
    lacking: list[str] = []
    tries, album = _more_and_more_left_out(reader, games), Album(reader)
    while True:
        try:
            content = _content(server, album, games, set(lacking))
            return Written(
                export_file("tenagain-server", "server", content, packed=True), lacking, album.left_out
            )
        except TooBigError:
            if not album.used and not (lacking := next(tries, [])):
                raise
            album = album.smaller()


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


def _content(server: int, album: Album, games: Games, lacking: Collection[str]) -> Document:
    """Its lists are read from the database as they are written out."""
    reader = album.reader
    return {
        "server": str(server),
        **({"sheets_left_out": len(lacking)} if lacking else {}),
        "settings": (
            FiledSettings(**each.model_dump(exclude={"homebrew"})).model_dump()
            for each in _stored(reader, games, Settings)
        ),
        "homebrew": {each.game: each.tables for each in _stored(reader, games, Homebrew)},
        "characters": (
            _written(album, each) for each in _characters(reader, games) if each.name not in lacking
        ),
        "choices": (FiledChoice(**each.model_dump()).model_dump() for each in _stored(reader, games, Choice)),
        "encounters": (
            filed_encounters.written(each, album) for each in _stored(reader, games, PreparedEncounter)
        ),
        "notes": (FiledNote(**dict(each)).model_dump() for each in _stored(reader, games, Note)),
        "purses": (FiledPurse(**dict(each)).model_dump() for each in _stored(reader, games, PartyPurse)),
    }


def _written(album: Album, character: AnyCharacter) -> Document:
    standing = character.model_dump(include=set(FiledCharacter.model_fields) - {"sheet"})
    sheet = sheet_file.write_sheet(character.sheet, ledgers.lines(album.reader, character), npc=character.npc)
    unset = {field for field in ("given_by", "master") if standing[field] in (None, "")}
    return {
        **FiledCharacter(**standing, sheet={}).model_dump(exclude=unset),
        "sheet": sheet | album.field("portrait", character.portrait),
    }


def _characters(reader: Reader, games: Games) -> Iterator[AnyCharacter]:
    return (each for each in _stored(reader, games, Character) if not each.temporary)


def _stored(reader: Reader, games: Games, type_: type[Record]) -> Iterator[Any]:
    return (type_.decode(row.body, games.get(row.game or "")) for row in reader.rows(type_.kind))
