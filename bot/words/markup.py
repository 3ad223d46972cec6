"""Emphasis and mentions inside otherwise plain strings.

The marks are Unicode noncharacters, which `bot.text.clean` strips from all input. Everything else in a
string is escaped on its way to Discord, so a name can go into any f-string and stay text.
"""

import re
from typing import NamedTuple

BOLD = "\ufdd0"
STRIKE = "\ufdd1"
MENTION_START = "\ufdd2"
MENTION_END = "\ufdd3"
D10S = "\ufdd7"
ROW = "\ufde0"
SPARE = "\ufde1"

PERSON = re.compile(rf"{MENTION_START}@(\d+){MENTION_END}")


class ListRow(NamedTuple):
    """A line of a list that must keep to one message. It is shortened if there is no room for it whole."""

    lead: str
    """Never cut."""
    name: str
    facts: str
    brief: str
    """The facts that matter most, first."""

    @property
    def whole(self) -> str:
        return f"{self.lead}{self.name}: {self.facts}"


def row(lead: str, name: str, facts: str, brief: str) -> str:
    return ROW.join(ListRow(lead, name, facts, brief))


def row_in(line: str) -> ListRow | None:
    return ListRow(*line.split(ROW)) if ROW in line else None


def spare(line: str) -> str:
    """Left out, the earliest first, if the card would otherwise need a second message."""
    return f"{SPARE}{line}"


def bold(text: object) -> str:
    return f"{BOLD}{text}{BOLD}"


def struck(text: object) -> str:
    return f"{STRIKE}{text}{STRIKE}"


def d10s(digits: str) -> str:
    """Rolled d10s, which may be shown as their faces. A bold one hit, and a struck one was dropped."""
    return f"{D10S}{digits}{D10S}"


def person(user_id: int) -> str:
    """Shown as the person's name. It doesn't ping."""
    return f"{MENTION_START}@{user_id}{MENTION_END}"


def role(role_id: int) -> str:
    return f"{MENTION_START}@&{role_id}{MENTION_END}"


def channel(channel_id: int) -> str:
    return f"{MENTION_START}#{channel_id}{MENTION_END}"


def moment(unix_time: int) -> str:
    """Shown as how long ago it was."""
    return f"{MENTION_START}t:{unix_time}:R{MENTION_END}"


def day(unix_time: int) -> str:
    """Shown as a date, by the reader's own calendar."""
    return f"{MENTION_START}t:{unix_time}:D{MENTION_END}"
