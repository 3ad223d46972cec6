"""Exporting all that one server keeps about one person, and nothing that would give another's secret away."""

import json
from collections import Counter
from collections.abc import Iterator

from bot.play.characters import ledgers
from bot.play.records.characters import Character, Ledger
from bot.play.records.contests import Contest
from bot.play.records.fights import Combatant, Fight
from bot.play.records.servers import Settings
from bot.play.records.waiting import SealedCard
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.play.transfer import traces
from bot.play.transfer.documents import Document
from bot.play.transfer.export_writing import TooBigError, export_file
from bot.play.transfer.filed_pictures import Album
from bot.play.transfer.traces import SHEET_ID, Traces
from bot.play.unused_pictures import referred_to
from bot.rules.cards import Card
from bot.rules.secrets import concealed
from bot.store.reader import Reader
from bot.text import counted
from bot.words.markup import BOLD, MENTION_END, MENTION_START, STRIKE

_WITHOUT_MARKUP = str.maketrans({BOLD: None, STRIKE: None, MENTION_START: "<", MENTION_END: ">"})
_LARGEST_EXACT_NUMBER = 2**53
_NAMING_PEOPLE = (Character.kind, Fight.kind, Settings.kind)
_OF_OTHERS = {Combatant.kind: ("aim", "roll_off"), Contest.kind: ("awaited", "attempts", "roller")}
"""The fields of a person's own records that tell of other characters, who may be hidden."""


async def export(scene: Scene) -> Reply:
    scene.require_server()
    return await scene.archive.read(lambda reader: _export(reader, scene.caller.server, scene.caller.user))


def _export(reader: Reader, server: int | None, user: int) -> Reply:
    theirs, album = traces.find(reader, user), Album(reader)
    while True:
        try:
            return _written(album, server, theirs)
        except TooBigError:
            if not album.used:
                raise
            album = album.smaller()


def _written(album: Album, server: int | None, theirs: Traces) -> Reply:
    reader, user, tally = album.reader, theirs.user, Counter[str]()
    named_in = (
        {"kind": row.kind, "key": row.key}
        for kind in _NAMING_PEOPLE
        for row in reader.rows(kind)
        if not theirs.owns(row) and str(user) in row.body
    )
    content = {
        "server": str(server),
        "user": str(user),
        "records": _records(album, theirs, tally),
        "named_in": named_in,
        "journal": _journal(reader, theirs, tally),
    }
    file = export_file("tenagain-my-data", "person", content)
    entries = counted(tally["entry"], "journal entry", "journal entries")
    owned = counted(tally[Character.kind], "sheet")
    lines = [
        f"{owned} and {entries}, with all else that this server keeps about you.",
        "To move a character elsewhere, use /sheet export.",
        f"There was no room for {counted(album.left_out, 'picture')}." if album.left_out else "",
    ]
    return Reply(Card("Your data", lines=lines), "me", file=file)


def _records(album: Album, theirs: Traces, tally: Counter[str]) -> Iterator[Document]:
    for row in filter(theirs.owns, traces.every_row(album.reader)):
        tally[row.kind] += 1
        record: Document = {
            "kind": row.kind,
            "key": row.key,
            "data": _data(row.kind, row.key, row.body, theirs),
        }
        for picture in referred_to(row.body):
            record |= album.field("portrait" if row.kind == Character.kind else "background", picture)
        yield record


def _journal(reader: Reader, theirs: Traces, tally: Counter[str]) -> Iterator[Document]:
    """Without others' private actions, and with changes only to the person's own records."""
    for entry_id in reader.concerning(theirs.ids):
        entry = reader.entry(entry_id)
        if entry is None or (entry.private and entry.user != theirs.user):
            continue
        tally["entry"] += 1
        # Those records' keys begin with the person's id, or with the id of one of their sheets.
        changes = (
            {
                "kind": kind,
                "key": key,
                "before": _data(kind, key, before, theirs),
                "after": _data(kind, key, after, theirs),
            }
            for kind, key, _, before, after in reader.changes(entry_id)
            if Ledger.sheet_of(key) in theirs.ids
        )
        yield {
            "at": entry.at,
            "channel": str(entry.channel),
            "by": str(entry.user),
            "summary": concealed(entry.summary).translate(_WITHOUT_MARKUP),
            "undone": bool(entry.undone),
            "changes": changes,
        }


def _data(kind: str, key: str, body: str | None, theirs: Traces) -> Document | None:
    """Without any NPC's secrets or id, and with ids as strings: most readers of JSON round such numbers."""

    def number(digits: str) -> int | str:
        return digits if int(digits) > _LARGEST_EXACT_NUMBER else int(digits)

    if body is None:
        return None
    if kind == Ledger.kind:
        return {
            "sheet": Ledger.sheet_of(key),
            "lines": (line.model_dump() for line in ledgers.lines_in(body)),
        }
    body = SHEET_ID.sub(
        lambda found: found[0] if found[1] in theirs.sheets or key.endswith(found[1]) else '""', body
    )
    data: Document = json.loads(concealed(body).translate(_WITHOUT_MARKUP), parse_int=number)
    if kind == SealedCard.kind:
        data["card"] = "for the GM's eyes"
    return {field: value for field, value in data.items() if field not in _OF_OTHERS.get(kind, ())}
