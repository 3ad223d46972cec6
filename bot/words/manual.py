"""The text of `/help`, and of the docs' guides and rules pages, from `data/help/` and each game's folder."""

import re
from collections.abc import Callable
from functools import cache
from typing import Self

from pydantic import model_validator

from bot.rules.names import Catalog, Data, Named
from bot.rules.rulebook import read_data

MARKED = re.compile(r"`(?P<typed>[^`]+)`|\*\*(?P<button>[^*]+)\*\*")
"""The only markup that a manual has: `what to type` and **a button**."""


class Topic(Named):
    text: str = ""
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str | int | float, ...], ...] = ()

    @model_validator(mode="after")
    def _rows_fit_columns(self) -> Self:
        for row in self.rows:
            if len(row) != len(self.columns):
                raise ValueError(f"{self.name} has {len(self.columns)} columns, and the row {row}")
        return self


class Manual(Data):
    title: str
    intro: str
    topics: Catalog[Topic]


@cache
def general_manual() -> Manual:
    front = read_data("help", "front.toml")
    chapters = [read_data("help", f"{name}.toml") for name in front.pop("chapters")]
    return Manual.model_validate(front | {"topics": [topic for each in chapters for topic in each["topics"]]})


@cache
def game_manual(game: str) -> Manual | None:
    try:
        return Manual.model_validate(read_data(game, "help.toml"))
    except FileNotFoundError:
        return None


def unmarked(text: object, emphasis: Callable[[str], str] = str) -> str:
    return MARKED.sub(lambda found: emphasis(found["typed"] or found["button"]), str(text))


def paragraphs(text: str) -> list[str]:
    """Blank lines part them. Other line breaks only keep the source narrow."""
    return [" ".join(block.split()) for block in text.split("\n\n") if block.strip()]
