"""Finding what one server keeps about one person, by their id and those of their sheets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.play.records.campaigns import Note
from bot.play.records.characters import Character, Ledger
from bot.play.records.fights import Combatant
from bot.play.records.pictures import StoredPicture
from bot.store.reader import Reader
from bot.store.records import Row

SHEET_ID = re.compile(r'"([0-9a-f]{18,20})"')


@dataclass
class Traces:
    user: int
    sheets: dict[str, set[str]]
    """Deleted ones too, each with all the names that it has had."""

    @property
    def ids(self) -> set[str]:
        return {str(self.user), *self.sheets}

    def in_text(self, text: str) -> bool:
        return str(self.user) in text or not self.sheets.keys().isdisjoint(SHEET_ID.findall(text))

    def owns(self, row: Row) -> bool:
        if row.kind in (Character.kind, Combatant.kind, Ledger.kind):
            return Ledger.sheet_of(row.key) in self.sheets
        if row.kind == Note.kind:
            return Note.decode(row.body, None).author == self.user
        return row.owner == self.user


def find(reader: Reader, user: int) -> Traces:
    """A sheet belongs to whoever owned it last."""
    owners: dict[str, int | None] = {}
    names: dict[str, set[str]] = {}
    for entry in reader.concerning([str(user)]):
        for key, owner, name in reader.sheet_versions(entry):
            owners[key] = owner
            names.setdefault(key, set()).add(name)
    for row in reader.rows(Character.kind):
        owners[row.key] = row.owner
        names.setdefault(row.key, set()).add(row.name or "")
    return Traces(user, {key: names[key] for key, owner in owners.items() if owner == user})


def every_row(reader: Reader) -> Iterator[Row]:
    """But for the pictures, which belong to whatever refers to them."""
    return (row for kind in reader.kinds() if kind != StoredPicture.kind for row in reader.rows(kind))
