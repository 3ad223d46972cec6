"""Text on its way to Discord, where only a card's own markup may have any effect."""

import re

from bot.rules.secrets import concealed
from bot.words import markup
from cogs.ui import sizes

# By character, because discord.py's escape_markdown lets links, headings and timestamps through.
_MEANINGFUL = re.compile(
    rf"""[\\*_~|`<] | \](?=\() | :(?=/) | (?<!{markup.MENTION_START})@ | ^[-+#>]""", re.VERBOSE | re.MULTILINE
)
_LIST_NUMBER = re.compile(r"^(\d+)\.(?= )")
_INVITE = re.compile(r"\.(?:(?<=discord\.)(?=gg|com|new|gift)|(?<=www\.))", re.IGNORECASE)
_MARKUP = {
    markup.BOLD: "**",
    markup.STRIKE: "~~",
    markup.MENTION_START: "<",
    markup.MENTION_END: ">",
    markup.D10S: "",
}
_MARK = re.compile(f"[{''.join(_MARKUP)}]")


def markdown(text: str) -> str:
    """One line, in which only the card's own markup has any effect."""
    escaped = _MEANINGFUL.sub(_escape, text.strip())
    if "." in escaped:
        escaped = _INVITE.sub(_escape, _LIST_NUMBER.sub(r"\1\\.", escaped))
    for mark, meaning in _MARKUP.items():
        escaped = escaped.replace(mark, meaning)
    return escaped


def _escape(found: re.Match[str]) -> str:
    return f"\\{found[0]}"


def unformatted(text: str, limit: int) -> str:
    """For the places where Discord applies no Markdown: labels, authors, choices."""
    return sizes.cut(_MARK.sub("", concealed(text)), limit)
