"""Text with two readings: one for those who may know, and one for everyone else.

The marks are Unicode noncharacters, which `bot.text.clean` strips from all input. They are stored, in
sealed cards and in the journal, so they never change.
"""

import re

_SECRET_START, _INSTEAD, _SECRET_END = "\ufdd4", "\ufdd5", "\ufdd6"
_SECRET = re.compile(f"{_SECRET_START}(.*?){_INSTEAD}(.*?){_SECRET_END}", re.DOTALL)


def secret(text: str, instead: str = "") -> str:
    """Text for the GM's eyes. Everyone else reads `instead`."""
    return f"{_SECRET_START}{revealed(text)}{_INSTEAD}{concealed(instead)}{_SECRET_END}"


def revealed(text: str) -> str:
    return _SECRET.sub(r"\1", text) if _SECRET_START in text else text


def concealed(text: str) -> str:
    return _SECRET.sub(r"\2", text) if _SECRET_START in text else text
