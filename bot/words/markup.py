"""Emphasis and mentions inside otherwise plain strings.

The marks are Unicode noncharacters, which `bot.text.clean` strips from all input. Everything else in a
string is escaped on its way to Discord, so a name can go into any f-string and stay text.
"""

BOLD = "\ufdd0"
STRIKE = "\ufdd1"
MENTION_START = "\ufdd2"
MENTION_END = "\ufdd3"


def bold(text: object) -> str:
    return f"{BOLD}{text}{BOLD}"


def struck(text: object) -> str:
    return f"{STRIKE}{text}{STRIKE}"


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
