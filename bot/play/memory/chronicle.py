"""A campaign's events, from its journal and its notes. All of this blocks."""

import heapq
from collections.abc import Iterable, Iterator, Sequence

from bot.play.caller import Caller
from bot.play.memory import notes
from bot.rules.facts import SOMEONE, Fact, flattened, public, stored
from bot.rules.facts.shared import FightBegan, FightEnded, Healed, Stands
from bot.rules.powers.durations import HOUR
from bot.store.journal import JournalEntry
from bot.store.reader import Reader
from bot.words.story import TOLD, Event, belongs

_BREAK = 6 * HOUR
"""A gap this long ends a stretch of play."""
_EVENTS_OF_A_SESSION = 3
_IN_THE_JSON = ("down", *map(stored.kind_of, TOLD))
"""These spare us decoding most entries. `Stands.down` is stored only when it is true."""


def newest_first(reader: Reader, caller: Caller, *, secret_notes: bool = False) -> Iterator[Event]:
    written = notes.newest_first(reader, caller.campaign, secrets=secret_notes)
    noted = (Event(each.at, note=each.text, secret=each.secret) for each in written)
    return heapq.merge(noted, _played(reader, caller), key=lambda event: event.at, reverse=True)


def _played(reader: Reader, caller: Caller) -> Iterator[Event]:
    for entry in map(reader.entry, reader.mentioning(_IN_THE_JSON, caller.campaign, caller.channel)):
        if entry and (facts := _told(entry)):
            yield Event(entry.at, facts, entry.channel)


def _told(entry: JournalEntry) -> list[Fact]:
    """What the table saw of an entry, as far as it belongs in the story."""
    try:
        facts = stored.loads(entry.facts or "")
    except ValueError:
        return []
    if entry.private:
        # An encounter is started in private, but its fight begins in the open.
        return [fact for fact in facts if isinstance(fact, FightBegan)]
    known = public(flattened(public(facts)))
    # Someone who is healed and stays down hasn't fallen again.
    left_out = {SOMEONE, *(fact.who for fact in known if isinstance(fact, Healed))}
    return [
        fact for fact in known if belongs(fact) and not (isinstance(fact, Stands) and fact.who in left_out)
    ]


def last_session(newest: Iterable[Event], now: int) -> tuple[list[Event], list[Event]]:
    """It, and what came after it, each oldest first. With no session yet, everything counts as one."""
    since: list[Event] = []
    for stretch in _stretches(newest):
        just_begun = now - stretch[0].at < _BREAK and stretch[0].at - stretch[-1].at < HOUR
        if _is_a_session(stretch) and not just_begun:
            return stretch[::-1], since[::-1]
        since += stretch
    return since[::-1], []


def _stretches(newest: Iterable[Event]) -> Iterator[list[Event]]:
    stretch: list[Event] = []
    for event in newest:
        if stretch and stretch[-1].at - event.at >= _BREAK:
            yield stretch
            stretch = []
        stretch.append(event)
    if stretch:
        yield stretch


def _is_a_session(stretch: Sequence[Event]) -> bool:
    """Notes alone never make one, nor do a few minutes of bookkeeping."""
    facts = [fact for event in stretch for fact in event.facts]
    lasted = len(stretch) >= _EVENTS_OF_A_SESSION and stretch[0].at - stretch[-1].at >= HOUR
    return any(isinstance(fact, FightEnded) for fact in facts) or (lasted and bool(facts))
