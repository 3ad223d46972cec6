"""One sheet as JSON: all of it, its ledger and its portrait, but not its owner or its approval."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import Field

from bot.errors import RefusalError
from bot.play import finding
from bot.play.characters import ledgers
from bot.play.characters.ledgers import PackedLog
from bot.play.records.characters import LedgerLine
from bot.play.records.pictures import StoredPicture
from bot.play.replies import File, Reply
from bot.play.scene import Scene
from bot.play.transfer import filed_pictures
from bot.play.transfer.documents import Date, Document, each_validated, validated
from bot.play.transfer.export_reading import LongList
from bot.play.transfer.export_writing import TooBigError, export_file
from bot.play.transfer.filed_pictures import Album
from bot.play.transfer.import_checks import check_imported
from bot.rules.cards import Card, Section
from bot.rules.figure import Figure
from bot.rules.game import AnyGame
from bot.rules.names import unknown
from bot.rules.placing.identity import checked_description
from bot.rules.sheet import Saved, Sheet
from bot.rules.switches import HouseRules
from bot.store.reader import Reader
from bot.text import fold

_NEVER_IMPORTED = ("owner", "approved")


@dataclass
class ImportedSheet:
    """A sheet read from a file and checked, but not yet kept."""

    sheet: Sheet[Any]
    npc: bool
    ledger: PackedLog = field(default_factory=PackedLog)
    portrait: StoredPicture | None = None
    report: list[Section] = field(default_factory=list)
    """All that was not taken just as the file had it."""


class _DatedLine(LedgerLine):
    at: Date


class _BesideTheSheet(Saved):
    npc: bool = False
    description: list[str] | str = ""
    """By line, since no text in a file keeps its line breaks."""
    ledger: LongList = Field(default_factory=list)
    portrait: list[str] = Field(default_factory=list)


async def export(scene: Scene, character: str | None) -> Reply:
    subject = await finding.own(scene, character)

    def write(reader: Reader) -> File:
        document = write_sheet(subject.sheet, ledgers.lines(reader, subject), npc=subject.npc)
        return export_file(
            subject.name, "sheet", document | Album(reader).field("portrait", subject.portrait)
        )

    card = Card("Sheet exported", subject.name, ["/sheet import takes this file back, here or elsewhere."])
    return Reply(card, "me", file=await scene.archive.read(write))


def require_exportable(imported: ImportedSheet) -> None:
    """A tightly packed file can hold more than our own layout has room for."""
    document = write_sheet(imported.sheet, imported.ledger, npc=imported.npc)
    if imported.portrait:
        document["portrait"] = filed_pictures.written(imported.portrait.content)
    try:
        export_file(imported.sheet.name, "sheet", document)
    except TooBigError:
        raise RefusalError("That sheet is too big to be exported again. Shorten its XP log.") from None


def write_sheet(sheet: Sheet[Any], log: Iterable[LedgerLine], *, npc: bool) -> Document:
    return {
        **sheet.model_dump(mode="json"),
        "description": sheet.description.splitlines(),
        "npc": npc,
        "ledger": (line.model_dump() for line in log),
    }


def game_of(document: Document, games: Mapping[str, AnyGame]) -> AnyGame:
    key = document.get("game")
    if not isinstance(key, str):
        raise RefusalError("That file can't be used: it doesn't name its game.")
    if fold(key) not in games:
        raise unknown(key, "game", games)
    return games[fold(key)]


def read_sheet(document: Document, game: AnyGame, house: HouseRules, *, strict: bool = True) -> ImportedSheet:
    beside = validated(_BesideTheSheet, _only(document, list(_BesideTheSheet.model_fields)))
    fields = {
        key: value
        for key, value in document.items()
        if key not in (*_BesideTheSheet.model_fields, *_NEVER_IMPORTED)
    }
    sheet = validated(game.sheet_type, {"state": {}, **fields, "game": game.key})
    lines = [beside.description] if isinstance(beside.description, str) else beside.description
    sheet.description = checked_description("\n".join(lines))
    notes = check_imported(game, Figure(sheet, game.turn(), game.book, house, npc=beside.npc), strict=strict)
    if _only(document, _NEVER_IMPORTED):
        notes.append("A file can't bring its own owner or approval.")
    log = PackedLog(each_validated(_DatedLine, beside.ledger, "ledger"))
    portrait = filed_pictures.read(beside.portrait, "portrait")
    return ImportedSheet(sheet, beside.npc, log, portrait, [Section("Worth a look", notes)])


def _only(document: Document, keys: Sequence[str]) -> Document:
    return {key: document[key] for key in keys if key in document}
