"""The words around the ratings on people's own sheets, from `data/labels.toml`."""

import tomllib
from enum import StrEnum, auto
from importlib import resources

from pydantic import BaseModel

from bot.text import fold


class Role(StrEnum):
    """What a name is to the reader."""

    TRAIT = auto()
    DETAIL = auto()
    MARK = auto()
    CATEGORY = auto()
    """Of the game's entries, as `Merits` is."""
    NAME = auto()
    GAME = auto()
    IDENTITY = auto()
    LIST = auto()
    GEAR = auto()
    HEADING = auto()
    PROSE = auto()


class _Labels(BaseModel):
    roles: dict[Role, list[str]]
    synonyms: dict[str, list[str]]
    implied: dict[str, tuple[str, str]]
    ranked_categories: list[str]
    remark_words: list[str]
    other_numbers: set[str]
    backgrounds: set[str]
    companions: set[str]
    stat_block_headings: set[str]
    foundry_game: str


LABELS = _Labels.model_validate(
    tomllib.loads(resources.files("data").joinpath("labels.toml").read_text(encoding="utf-8"))
)
_ROLES = {fold(label): role for role, labels in LABELS.roles.items() for label in labels}
_SYNONYMS = {fold(word): meanings for word, meanings in LABELS.synonyms.items()}


def usual_role(name: str) -> Role | None:
    """In any game that has no use of its own for the name."""
    return _ROLES.get(fold(name))


def synonyms(name: str) -> list[str]:
    """The name itself comes first."""
    return [name, *_SYNONYMS.get(fold(name), ())]
