"""The rules advise for a finished sheet. From a draft, their commands would change another character."""

import re

_SENTENCE_BREAK = re.compile(r"(?<=[.?]) (?=[A-Z])")
_WHAT_TO_TYPE = r"(?<!\S)/[a-z]|[a-z]=\w"
_FROM_ITS_LEAD_IN = re.compile(rf"(?::[^:]*?|,? (?:with|by|in) )(?:{_WHAT_TO_TYPE}).*")
_AN_OPTION = re.compile(r"(?<=the cost )option|(?<=the detail )option")


def for_a_draft(text: str) -> str:
    """The cause, and whatever advice needs no command. A command's options are a form's boxes."""
    cause, *advice = _SENTENCE_BREAK.split(_AN_OPTION.sub("box", text))
    usable = (sentence for sentence in advice if not re.search(_WHAT_TO_TYPE, sentence))
    return " ".join([_FROM_ITS_LEAD_IN.sub(".", cause), *usable])
