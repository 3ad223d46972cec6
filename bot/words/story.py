"""A stretch of a campaign on one card. Every part has a cap, so that it fits a phone whatever happened."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.rules.cards import Card, Section
from bot.rules.facts import Fact, Who
from bot.rules.facts.downtime import DaysPassed
from bot.rules.facts.shared import Awarded, FightBegan, FightEnded, Stands
from bot.rules.facts.things import Handed, Looted, Lot, Stocked
from bot.text import counted, in_few_words, listed, shorten
from bot.words.markup import day
from bot.words.telling import telling

TOLD = (FightBegan, FightEnded, Awarded, Looted, Handed, Stocked, DaysPassed)
"""The kinds of fact that a story is made of, besides the `Stands` of anyone who falls."""

_LINE, _NOTE, _LOT = 100, 160, 40
_MOST_LINES, _MOST_NAMED, _MOST_LOTS = 3, 4, 6


class Event(NamedTuple):
    """One action's public facts, or a note."""

    at: int
    facts: Sequence[Fact] = ()
    channel: int = 0
    note: str = ""
    secret: bool = False


def belongs(fact: Fact) -> bool:
    match fact:
        case Stands():
            return fact.down
        case Looted() | Handed() | Stocked():
            return bool(won(fact)[1])
    return isinstance(fact, TOLD)


def won(fact: Fact) -> tuple[Who | None, Sequence[Lot]]:
    """Who got what from the fallen or from a GM. None is the party's purse."""
    match fact:
        case Looted() if not fact.guarded:
            return fact.who, fact.lots
        case Stocked(granted=True):
            return fact.who, [fact.lot]
        case Handed(granted=True):
            return fact.to, [fact.lot]
    return None, []


def card(title: str, main: Sequence[Event], since: Sequence[Event] = ()) -> Card:
    """Of events in the order that they happened. Later notes stand apart, so as not to crowd the rest out."""
    events = [*main, *since]
    if not events:
        return Card(title, lines=["Nothing to tell. Fights, loot, XP and /note all show here."])
    facts = [fact for event in events for fact in event.facts]
    sections = [
        Section("Fights", _latest(_fights(events))),
        Section("Fallen", list(map(brief, _fallen(facts)))),
        Section("Loot", _loot(facts)),
        Section("XP", _latest(_experience(facts))),
        Section("Notes", _notes(main)),
        Section("Notes since", _notes(since)),
    ]
    days = _days_passed(facts)
    passed = f" {counted(days, 'day')} of downtime passed." if days else ""
    return Card(title, lines=[f"From {day(events[0].at)}.{passed}"], sections=sections)


def brief(line: str) -> str:
    return shorten(line, _LINE)


def _latest(lines: Sequence[str], longest: int = _LINE) -> list[str]:
    kept = [shorten(line, longest) for line in lines[-_MOST_LINES:]]
    earlier = len(lines) - len(kept)
    return [*kept, f"The whole log has {earlier:,} more."] if earlier else kept


def _notes(events: Iterable[Event]) -> list[str]:
    return _latest([f"• {event.note}" for event in events if event.note], _NOTE)


def _days_passed(facts: Iterable[Fact]) -> int:
    """Four players who each rest a week have let one week pass."""
    days: Counter[str] = Counter()
    for rest in (fact for fact in facts if isinstance(fact, DaysPassed)):
        days.update({each.who.id: rest.days for each in rest.rested if each.who})
    return max(days.values(), default=0)


def _fights(events: Iterable[Event]) -> list[str]:
    lines, unfinished = [], set()
    for event in events:
        for fact in event.facts:
            if isinstance(fact, FightBegan):
                unfinished.add(event.channel)
            elif isinstance(fact, FightEnded):
                unfinished.discard(event.channel)
                lines.append(f"• {telling([fact]).title}")
    return [*lines, "• A fight is still unfinished"] if unfinished else lines


def _fallen(facts: Iterable[Fact]) -> list[str]:
    """Player characters first, and the dead before the rest."""
    last = {fact.who.id: (fact.who, fact.dead) for fact in facts if isinstance(fact, Stands) and fact.who}
    lines = []
    for npc in (False, True):
        for dead, verb in ((True, "died"), (False, "fell")):
            names = [who.name for who, died in last.values() if (who.npc, died) == (npc, dead)]
            lines += [f"{in_few_words(sorted(names), _MOST_NAMED)} {verb}"] if names else []
    return lines


def _loot(facts: Iterable[Fact]) -> list[str]:
    """The whole party's, with money first."""
    totals: Counter[tuple[str, bool]] = Counter()
    for lot in (lot for fact in facts for lot in won(fact)[1]):
        totals[lot.name, lot.money] += lot.count
    lots = [Lot(shorten(name, _LOT), count, money) for (name, money), count in totals.items()]
    words = [str(lot) for lot in sorted(lots, key=lambda lot: not lot.money)]
    if more := len(words[_MOST_LOTS:]):
        words[_MOST_LOTS:] = [f"{more:,} more"]
    return [listed(words)] if words else []


def _experience(facts: Iterable[Fact]) -> list[str]:
    """Those who earned the same in all share a line."""
    earned: Counter[str] = Counter()
    names = {}
    for award in (fact for fact in facts if isinstance(fact, Awarded)):
        for who in award.receivers:
            earned[who.id] += award.amount
            names[who.id] = who.name
    alike: dict[int, list[str]] = {}
    for key, amount in earned.items():
        alike.setdefault(amount, []).append(names[key])
    return [
        f"{amount:,}{' each' if earners[1:] else ''} to {in_few_words(earners, _MOST_NAMED)}"
        for amount, earners in alike.items()
        if amount
    ]
