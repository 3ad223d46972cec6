"""The words after a roll, when no `#` sets them apart: `2d6+1 axe swing`."""

import re

from bot.dice.advice import nearest_form
from bot.errors import RefusalError
from bot.text import clean, plain, quoted

_LABEL = re.compile(
    r"""
    (?: [,:]?[ ] (?:![ ]?)? | (?=\[) )                # Some bots open a comment with !
    (?! (?:i?e|k[hl]?|d[hlf]?|ro?|cs|[tfx]) \b )      # These letters are notation
    (?P<label> (?: [("“'\[]? [^\W\d]+ \b | [\u2600-\u27bf\U0001f000-\U0001faff] ) .* )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ARITHMETIC = re.compile(r"\+|[-*/<>=] ?\d|\b\d*d\d", re.IGNORECASE)
_OPERATORS = tuple("+-*/÷(")


def split_label(typed: str) -> tuple[str, str]:
    """The roll and its label, if it has one. Words that seem meant to change the roll are refused."""
    text = clean(typed)
    found = _LABEL.search(text)
    if found is None or plain(roll := text[: found.start()]).endswith(_OPERATORS):
        return text, ""
    label = found["label"]
    advice = nearest_form(label)
    if advice or _ARITHMETIC.search(plain(label)):
        advice = advice or "Put all the dice and numbers first."
        raise RefusalError(f"I can't read {quoted(label)} in that roll. {advice} A comment can follow a #.")
    return roll, label
