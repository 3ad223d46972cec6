"""Traits that are rated together: `3 in Academics, Occult and Law`, `Str/Dex/Sta: 3/4/2`."""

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
_IN_ORDER = re.compile(
    r"""
    (?P<bracket> \( )? (?<![\w/])
    (?P<names> [^\W\d]{1,20} (?: \ ?/\ ? [^\W\d]{1,20} (?:\ [^\W\d]{1,20})? ){1,11} )
    (?(bracket) \) ) [ :=|]{1,3}
    (?P<ratings> \d{1,2} (?: \ ?/\ ? \d{1,2} ){1,11} ) (?! \d | \ ?/\ ?\d )
    """,
    re.VERBOSE,
)
_BETWEEN_NAMES = re.compile(r"(?:,? and |,? & |, )(?![^()]*\))")


def spelt_out(line: str, is_trait: Callable[[str], bool]) -> str:
    """With the rating after each name. `1 in sunlight` names no trait, and is left as it is."""

    def rate_each(found: re.Match[str]) -> str:
        names = _BETWEEN_NAMES.split(found["names"].rstrip(", "))
        if not any(is_trait(name.partition(" (")[0]) for name in names):
            return found[0]
        return ", ".join(f"{name} {found['rating']}" for name in names)

    def rate_in_order(found: re.Match[str]) -> str:
        names, ratings = (re.split(" ?/ ?", found[part]) for part in ("names", "ratings"))
        # With one trait, `Melee/Knives 3/5` is a specialty and a rating out of five.
        if len(names) != len(ratings) or sum(map(is_trait, names)) <= 1:
            return found[0]
        rated = ", ".join(f"{name} {rating}" for name, rating in zip(names, ratings, strict=True))
        return f", {rated}" if found["bracket"] else rated

    return _IN_ORDER.sub(rate_in_order, _SHARED.sub(rate_each, line))
