"""Holding a game's tables, homebrew included, to the words that its powers can use."""

import difflib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from pydantic import BaseModel

from bot.rules.modifiers import COMBAT_TARGETS, Modifier
from bot.rules.names import Catalog, Named, unknown
from bot.rules.powers.durations import Duration
from bot.rules.powers.formulas import Formula
from bot.rules.powers.steps import Afflict, Bearing, Bonus, Cause, Damage, Heal, Resist, Spend
from bot.rules.powers.tables import Condition
from bot.text import fold

RESISTED, DEALT = "resisted", "dealt"
ACTOR, TARGET = "actor", "target"
_NEAR_MISS = 0.85

Path = tuple[str, ...]


@dataclass(frozen=True)
class PowerWords:
    """What one game's powers and modifiers can speak of, beside its traits and the tags in its tables."""

    values: Collection[str] = ()
    """Bare names in formulas: `rank`, `successes`."""
    derived: Collection[str] = ()
    """What follows `actor.` or `target.`: `defense`, `dead`."""
    targets: Collection[str] = COMBAT_TARGETS
    circumstances: Collection[str] = ()
    damage_types: Collection[str] = ()
    resistances: Collection[str] = ()
    resources: Collection[str] = ()
    """Fields of the sheet's state."""
    deeds: Collection[str] = ()
    """The keys of its `HealthRules.deeds`."""


def check_tables(
    tables: Mapping[str, Catalog[Named]],
    conditions: Catalog[Condition],
    words: PowerWords,
    traits: Collection[str],
) -> None:
    """Raises `ValueError` for the first mistake, naming its table, entry and field."""
    found = [
        (table, entry, path, part)
        for table, entries in tables.items()
        for entry in entries
        for path, part in _parts(entry, ())
    ]
    tags = {tag for *_, part in found for field in ("tags", "immune") for tag in getattr(part, field, ())}
    tags |= {condition.key for condition in conditions}
    of_a_figure = [name.replace(" ", "_") for name in (*traits, *words.derived, *tags)]
    known = replace(
        words,
        values={
            *words.values,
            RESISTED,
            DEALT,
            *(f"{who}.{name}" for who in (ACTOR, TARGET) for name in of_a_figure),
        },
        targets={*words.targets, *traits},
        circumstances={*words.circumstances, *traits, *tags},
    )
    for table, entry, path, part in found:
        for field, problem in _problems(part, known, conditions):
            raise ValueError(
                f"In {table}, {entry.name}: {', '.join(filter(None, (*path, field)))}: {problem}"
            )


def words_under(field: str, tables: Mapping[str, Catalog[Named]]) -> set[str]:
    parts = (part for entries in tables.values() for entry in entries for _, part in _parts(entry, ()))
    return {word for part in parts for word in getattr(part, field, ())}


def _parts(model: BaseModel, path: Path) -> Iterator[tuple[Path, object]]:
    """It, and every model, formula and duration within it."""
    yield path, model
    for field in model.model_fields_set:
        value = getattr(model, field)
        numbered = (
            {f"{field} {n}": each for n, each in enumerate(value, 1)}
            if isinstance(value, tuple)
            else {field: value}
        )
        for place, each in numbered.items():
            if isinstance(each, BaseModel):
                yield from _parts(each, (*path, place))
            elif isinstance(each, Formula | Duration):
                yield (*path, place), each if isinstance(each, Formula) else each.formula


def _problems(part: object, words: PowerWords, conditions: Catalog[Condition]) -> Iterator[tuple[str, str]]:
    for field, word, what, known in _uses(part, words):
        if word not in known:
            yield field, str(unknown(word, what, known, "See /help homebrew."))
    if isinstance(part, Afflict) and not conditions.get(part.apply) and not _says_what_it_does(part):
        by_key = {fold(name): name for name in conditions.names}
        for near in difflib.get_close_matches(fold(part.apply), by_key, n=1, cutoff=_NEAR_MISS):
            yield "apply", f"Did you mean the condition {by_key[near]}? If not, give it tags or another name."


def _says_what_it_does(bearing: Bearing) -> bool:
    return bool(bearing.modifiers or bearing.tags or bearing.immune)


def _uses(part: object, words: PowerWords) -> Iterator[tuple[str, str, str, Collection[str]]]:
    """Each word that it uses: its field, the word, what it should be, and all the words that would do."""
    match part:
        case Formula():
            yield from (("", name, "value", words.values) for name in sorted(part.names))
        # A game's own kind of modifier checks itself.
        case Bonus() | Modifier() if type(part) in (Bonus, Modifier):
            yield "to", part.to, "modifier target", words.targets
            for field in ("when", "unless"):
                yield from (
                    (field, word, "circumstance", words.circumstances) for word in getattr(part, field)
                )
        case Damage(type=str(type_)) | Heal(type=str(type_)):
            yield "type", type_, "damage type", words.damage_types
        case Resist():
            yield "resist", part.resist, "way to resist", words.resistances
        case Spend():
            yield "spend", part.spend, "resource", words.resources
        case Cause():
            yield "cause", part.cause, "thing to cause", words.deeds
