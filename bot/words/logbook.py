"""A campaign's whole log, as a Markdown file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby

from bot.rules.facts import Who
from bot.rules.facts.downtime import DaysPassed
from bot.rules.facts.shared import Awarded, FightBegan, FightEnded, Stands
from bot.rules.facts.things import Handed, Looted, Stocked
from bot.text import counted, in_few_words, listed
from bot.words.story import Event, won
from bot.words.telling import tell

REACH = (
    "Notes stay until they are removed. The rest is kept for 90 days, unless the bot's host sets otherwise."
)

_OPENING = f"# Campaign log\n\n{REACH} Dates are in UTC.\n"
_CUT_SHORT = "\nEarlier days are left out, to keep this file small enough to send.\n"
# Every line begins with our own words, so only inline markup and bare links can take effect.
_MEANINGFUL = re.compile(r"[\\`*_~|<>\[\]&$@]|:(?=/)|(?<=www)\.", re.IGNORECASE)


def markdown(newest_first: Iterable[Event], most_bytes: int) -> bytes:
    """Oldest first. If it can't all fit, the latest does."""
    days: list[str] = []
    room = most_bytes - len(_OPENING) - len(_CUT_SHORT)
    for date, events in groupby(newest_first, lambda event: datetime.fromtimestamp(event.at, UTC).date()):
        lines = [f"- **{label}:** {_escaped(text)}\n" for label, text in _entries(list(events)[::-1])]
        heading = f"\n## {date}\n\n"
        room -= len(heading)
        kept = []
        while lines and (room := room - len(lines[-1].encode())) >= 0:
            kept.append(lines.pop())
        days += [heading + "".join(reversed(kept))] if kept else []
        if lines:
            days.append(_CUT_SHORT)
            break
    return "".join([_OPENING, *reversed(days)]).encode()


def _entries(events: Sequence[Event]) -> Iterator[tuple[str, str]]:
    """Each with its label. A fall is told once in a fight, however often the fallen is hit."""
    fallen: set[tuple[str, bool]] = set()
    for event in events:
        if event.note:
            yield "Secret note" if event.secret else "Note", event.note
        for fact in event.facts:
            match fact:
                case FightBegan():
                    fallen.clear()
                    yield "Fight", "Begun"
                case FightEnded():
                    yield "Fight", tell([fact]).summary
                case Stands(who=Who() as who, dead=dead) if (who.id, dead) not in fallen:
                    fallen.add((who.id, dead))
                    yield "Died" if dead else "Fell", who.name
                case Awarded():
                    yield "XP", tell([fact]).summary
                case DaysPassed(days=days, rested=rested):
                    yield (
                        "Downtime",
                        f"{counted(days, 'day')} for {in_few_words([str(each.who) for each in rested])}",
                    )
                case Looted() | Handed() | Stocked():
                    winner, lots = won(fact)
                    yield "Loot", f"{winner or 'The party'} got {listed(map(str, lots))}"


def _escaped(text: str) -> str:
    return _MEANINGFUL.sub(r"\\\g<0>", text)
