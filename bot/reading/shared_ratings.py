"""One rating for several traits, as prose gives it: `3 in Academics, Occult and Law; 2 in Brawl`."""

import re
from collections.abc import Callable

_SHARED = re.compile(
    r"""
    (?: ^ | (?<=[:;,.|]\ ) | (?<=\ and\ ) )
    (?P<rating> \d{1,2} ) \ (?:dots?\ )? (?:each\ )? in[ ]
    (?P<names> (?: [^\d:;.|()] | \([^()]*\) )+ )
    (?= [,;.|] | $ | \ and\ \d )   # up to whatever has a rating of its own
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BETWEEN_NAMES = re.compile(r"(?:,? and |,? & |, )(?![^()]*\))")


def spelt_out(line: str, is_trait: Callable[[str], bool]) -> str:
    """With the rating after each name. `1 in sunlight` names no trait, and is left as it is."""

    def rate_each(found: re.Match[str]) -> str:
        names = _BETWEEN_NAMES.split(found["names"].rstrip(", "))
        if not any(is_trait(name.partition(" (")[0]) for name in names):
            return found[0]
        return ", ".join(f"{name} {found['rating']}" for name in names)

    return _SHARED.sub(rate_each, line)
