"""What a table's row of headings says about the columns below it."""

import re
from typing import NamedTuple

from bot.text import fold

_LONGEST_HEADING = 20
_TRAIT = re.compile(
    r"(?:trait|name|traitname|attribute|skill|stat|characteristic|weapon|spell)s?|abilit(?:y|ies)"
)
_ENTRY = re.compile(r"(?:merit|flaw|advantage|upgrade|gift).*")
_RATING = re.compile(r"(?:rating|value|dot|level|rank|score)s?")
_POINTS = re.compile(r"(?:point|pt)s?")
_COST = re.compile(r".*(?:cost|price|spent).*|(?:e?xp|experience|freebies?)(?:points|pts)?")
_BASE = re.compile(r"(?:base|start|starting|initial|creation)(?:rating|value|dots)?")
_FREEBIES = re.compile(r"freebies?")
_TOTAL = re.compile(r"(?:total|final)(?:rating|value|dots)?")
_SPECIALTY = re.compile(r"speciali?t(?:y|ies)|speciali[sz]ations?|specs?")


class Columns(NamedTuple):
    trait: int | None = None
    """None if there are several, and names and numbers just stand side by side."""
    number: int = 0
    specialty: int | None = None
    title: str = ""
    """What the names are, if their heading says: `Sphere`, `Merit`."""
    cost: str = ""
    """The numbers' heading, if they are what traits cost and not their ratings."""


def headed_by(row: list[str]) -> Columns | None:
    if _headed(row, _BASE) == [0]:
        # The names' column has no heading, and the gap above it was lost.
        row = ["", *row]
    numbers, are_costs = _numbers(row)
    traits, specialties = _headed(row, _TRAIT), _headed(row, _SPECIALTY)
    known = [*numbers, *specialties, *_headed(row, _BASE)]
    titled = not traits and min(known, default=0) == 1 and (row[0].isalpha() or not row[0])
    if not numbers or not (traits or titled) or (titled and _headed(row[:1], _COST)):
        return None
    trait = traits[0] if traits else 0
    cost = row[numbers[0]] if are_costs and not _ENTRY.fullmatch(fold(row[trait])) else ""
    if len(traits) > 1 or (len(numbers) > 1 and not are_costs):
        return Columns(cost=cost)
    return Columns(trait, numbers[0], next(iter(specialties), None), row[0] if titled else "", cost)


def _numbers(row: list[str]) -> tuple[list[int], bool]:
    """The columns to read, and whether they are costs. A total may add up dots, or what was paid."""
    ratings, totals, costs = _headed(row, _RATING), _headed(row, _TOTAL), _headed(row, _COST)
    adds_up_dots = _headed(row, _BASE) or (_headed(row, _FREEBIES) if ratings else not costs)
    if found := (totals if adds_up_dots else []) or ratings or _headed(row, _POINTS):
        return found, False
    return ([], False) if _headed(row, _BASE) else (costs, True)


def _headed(row: list[str], heading: re.Pattern[str]) -> list[int]:
    short = ((index, cell) for index, cell in enumerate(row) if cell and len(cell) <= _LONGEST_HEADING)
    return [index for index, cell in short if heading.fullmatch(fold(cell).rstrip(".:"))]
