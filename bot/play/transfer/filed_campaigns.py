"""The notes and party purses in a server's export."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from pydantic import Field

from bot import limits
from bot.errors import RefusalError
from bot.play.records.campaigns import Note, PartyPurse
from bot.play.transfer.documents import Date, DiscordId, RecordId, each_validated
from bot.rules.names import unknown
from bot.rules.sheet import Count, Saved


class FiledNote(Saved):
    id: RecordId
    campaign: DiscordId
    author: DiscordId
    text: str = Field(min_length=1, max_length=limits.NOTE)
    secret: bool = False
    at: Date


class FiledPurse(Saved):
    campaign: DiscordId
    game: str
    money: Count = 0


def read(
    notes: Iterable[object], purses: Iterable[object], games: Collection[str], new_home: int | None
) -> Iterator[Note | PartyPurse]:
    """If they are all one campaign's, they go to `new_home`."""
    records = _checked(_records(notes, purses, games))
    # This is more than one campaign can have, so if it is all one's, nothing follows.
    first = list(islice(records, limits.NOTES_PER_CHANNEL + len(games) + 1))
    if new_home and len({each.campaign for each in first}) == 1:
        return (each.model_copy(update={"campaign": new_home}) for each in first)
    return chain(first, records)


def _checked(records: Iterable[Note | PartyPurse]) -> Iterator[Note | PartyPurse]:
    keys, tally = set[str](), Counter[int]()
    for record in records:
        if record.key in keys:
            raise RefusalError(f"That file gives the {record.kind} {record.key} twice. Keep one.")
        keys.add(record.key)
        tally[record.campaign] += isinstance(record, Note)
        if tally[record.campaign] > limits.NOTES_PER_CHANNEL:
            raise RefusalError(f"That file gives one channel over {limits.NOTES_PER_CHANNEL:,} notes.")
        yield record


def _records(
    notes: Iterable[object], purses: Iterable[object], games: Collection[str]
) -> Iterator[Note | PartyPurse]:
    for note in each_validated(FiledNote, notes, "notes"):
        yield Note(**dict(note))
    for purse in each_validated(FiledPurse, purses, "purses"):
        if purse.game not in games:
            raise unknown(purse.game, "game", games)
        yield PartyPurse(**dict(purse))
