"""What each rank costs, how high it goes, what it needs first, and the level that ranks add up to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.errors import RefusalError
from bot.rules.dq.book import LANGUAGE
from bot.rules.dq.character import DqFigure, born_with, college
from bot.rules.dq.grimoire import SPELL
from bot.rules.dq.spells import GROUNDING_RANK, skipped_before, spell_for, ungrounded
from bot.rules.dq.tables import Level
from bot.rules.rulebook import Trait

LEARNED, BEGINNING = "learned", "beginning"
"""How a language came to be known."""
_HIGHEST_UNGROUNDED_RANK = 8
_BEGINNING_LANGUAGES_COUNTED = 2


class Obstacle(NamedTuple):
    reason: str
    waivable: bool = False
    """The GM's approval is all that it takes."""


def abilities(figure: DqFigure) -> Iterator[tuple[Trait, int]]:
    """Everything that it has a rank in."""
    vocabulary = figure.vocabulary
    for key, held in figure.sheet.traits.items():
        trait = vocabulary.get(key) or Trait(name=key.capitalize(), group=figure.book.custom)
        if trait.group.zero_counts:
            yield trait, held


def _listed_costs(figure: DqFigure, trait: Trait) -> Sequence[int]:
    book = figure.book
    if trait.group.kind == LANGUAGE:
        return book.experience.language
    entry = book.skills.get(trait.key) or book.weapons.get(trait.key) or book.shields.get(trait.key)
    return entry.costs if entry else ()


def highest_rank(figure: DqFigure, trait: Trait) -> int:
    """Below 0 for a weapon that can't be ranked."""
    if trait.key in map(str.lower, figure.sheet.custom_traits):
        return trait.group.maximum
    if trait.group.kind == "weapon" and (weapon := figure.book.weapons.get(trait.key)):
        return weapon.highest_rank
    costs = _listed_costs(figure, trait)
    return len(costs) - 1 if costs else trait.group.maximum


def require_within_limit(figure: DqFigure, trait: Trait, rank: int) -> None:
    highest = highest_rank(figure, trait)
    if rank > highest and not figure.npc:
        limit = f"goes up to rank {highest}, not {rank}" if highest >= 0 else "has no ranks"
        raise RefusalError(f"{trait.name} {limit}.")


def price(figure: DqFigure, trait: Trait, rank: int) -> int | None:
    """Of that one rank. None where the GM sets it."""
    listed = _listed_price(figure, trait, rank)
    return None if listed is None else for_race(figure, listed)


def for_race(figure: DqFigure, cost: int) -> int:
    race = figure.book.race(figure.sheet)
    return cost * race.experience // 100 if race else cost


def _listed_price(figure: DqFigure, trait: Trait, rank: int) -> int | None:
    if costs := _listed_costs(figure, trait):
        if rank < len(costs):
            return costs[rank]
        return min(costs[-1] << (rank - len(costs) + 1), figure.book.experience.most_past_listed_rank)
    entry = figure.book.skills.get(trait.key) or spell_for(figure, trait.key)
    return None if entry is None or entry.multiple is None else entry.multiple * rank


def obstacles(figure: DqFigure, trait: Trait, rank: int, *, new: bool) -> Iterator[Obstacle]:
    """What stands between it and that rank. Some things matter only to a `new` ability."""
    listed = len(_listed_costs(figure, trait)) - 1
    if trait.group.kind == "weapon" and rank > listed:
        yield Obstacle(f"{trait.name} past rank {listed} takes special training.", waivable=True)
    yield from _beyond_its_body(figure, trait)
    if trait.key == "meditation" and college(figure):
        yield Obstacle("Meditation is for those without a college of magic.")
    if trait.key == "meditation" and new and _weapons_at(figure, 4) < 2:
        yield Obstacle("Meditation needs two weapons at rank 4.")
    if trait.key == "investment" and not college(figure):
        yield Obstacle("Investment needs a college of magic.")
    spell = spell_for(figure, trait.key) if trait.group.kind == SPELL else None
    if spell is None or spell.kind != "special":
        return
    if new and (skipped := skipped_before(figure, spell)):
        reason = f"Special spells are learned in order, and {skipped.label} comes before {spell.label}."
        yield Obstacle(reason, waivable=True)
    if rank > _HIGHEST_UNGROUNDED_RANK and (lacking := ungrounded(figure)):
        yield Obstacle(
            f"{spell.label} stops at rank {_HIGHEST_UNGROUNDED_RANK} until every general spell "
            f"is rank {GROUNDING_RANK}, and {lacking}."
        )


def _beyond_its_body(figure: DqFigure, trait: Trait) -> Iterator[Obstacle]:
    if trait.group.kind == "weapon" and (weapon := figure.book.weapons.get(trait.key)):
        for key, least in (("ps", weapon.ps), ("md", weapon.md)):
            if born_with(figure, key) < least:
                yield Obstacle(f"A rank in {trait.name} takes {key.upper()} {least}.")


def _weapons_at(figure: DqFigure, rank: int) -> int:
    return sum(trait.group.kind == "weapon" and held >= rank for trait, held in abilities(figure))


def is_beginning_language(figure: DqFigure, key: str) -> bool:
    languages = figure.sheet.entries_of(LANGUAGE)
    return any(entry.name.lower() == key and entry.detail != LEARNED for entry in languages)


def level(figure: DqFigure) -> Level:
    return next(each for each in reversed(figure.book.levels) if _counted(figure, each) >= each.abilities)


def _counted(figure: DqFigure, toward: Level) -> int:
    magic = {spell.key for spell in figure.book.spells_of(figure.sheet) if spell.kind != "ritual"}
    ranked = [trait.key for trait, held in abilities(figure) if held >= toward.rank]
    spells = sum(key in magic for key in ranked)
    languages = sum(is_beginning_language(figure, key) for key in ranked)
    others = len(ranked) - spells - languages
    return others + min(languages, _BEGINNING_LANGUAGES_COUNTED) + min(spells, toward.abilities // 2)
