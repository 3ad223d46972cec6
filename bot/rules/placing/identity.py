"""Who a character is, in words that no rule reads: free details and a description."""

import re
from collections.abc import Iterator

from bot import limits
from bot.errors import RefusalError
from bot.rules.editing import set_free_detail
from bot.rules.figure import AnyFigure
from bot.text import checked, clean, fold, quoted

_AFTER_THE_LABEL = re.compile("[:=：]")
_BEFORE_ANOTHER = re.compile(r"[,;](?=(?: ?[^\W\d]+\b){1,3} ?[:=：](?!/))")
"""A comma that up to three words and a colon follow, unless they begin a link."""
_MOST_LINES = 10


def checked_description(typed: str) -> str:
    """It keeps its line breaks, but no blank lines."""
    checked(typed, "A description", limits.DESCRIPTION)
    lines = [line for line in map(clean, typed.splitlines()) if line]
    if len(lines) > _MOST_LINES:
        raise RefusalError(f"A description can have at most {_MOST_LINES} lines; that has {len(lines)}.")
    return "\n".join(lines)


def _one_by_one(figure: AnyFigure, details: str) -> Iterator[str]:
    """A line that the sheet has already stays whole, whatever it holds."""
    held = {f"{label}: {text}" for label, text in figure.sheet.free_details.items()}
    for line in filter(None, map(clean, details.splitlines())):
        yield from [line] if line in held else _BEFORE_ANOTHER.split(line)


def set_identity(figure: AnyFigure, details: str, description: str) -> None:
    """The details replace all that the sheet had, unless anything is refused."""
    trial = figure.copy()
    trial.sheet.free_details = {}
    for line in _one_by_one(figure, details):
        label, *rest = (part.strip() for part in _AFTER_THE_LABEL.split(line, maxsplit=1))
        if not (label and rest):
            raise RefusalError(f"I can't read {quoted(line)}. Write a label, a colon and its text: Age: 34.")
        if fold(label) in map(fold, trial.sheet.free_details):
            raise RefusalError(f"{quoted(label)} is given twice. Keep one.")
        if label not in figure.sheet.free_details and (own := figure.book.details.exactly(label)):
            raise RefusalError(
                f"The rules read {own.name}, so it isn't a free detail. Change it with /sheet set."
            )
        set_free_detail(trial, label, rest[0])
    figure.sheet.description = checked_description(description)
    figure.sheet.free_details = trial.sheet.free_details
