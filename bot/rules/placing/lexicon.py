"""What each name means on one sheet: the game's own words first, then those that all sheets use."""

import difflib
from functools import cached_property

from bot import limits
from bot.reading.labels import Role, synonyms, usual_role
from bot.rules.advancement import Category
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.rulebook import Detail, Trait
from bot.text import fold

_MISSPELLING_LIKENESS = 0.8
_AFTER_A_NAME = (" rank", " rk", " level", " rating", " permanent", " at")


class Lexicon:
    """A detail can bring traits with it, so one is made afresh once the details are set."""

    def __init__(self, game: AnyGame, figure: AnyFigure) -> None:
        self.game = game
        self.figure = figure
        self.vocabulary = figure.vocabulary
        self._categories = {
            fold(each.name + ending): each
            for each in game.advancement.categories
            for ending in ("", "s", "es")
        }
        self._groups = {fold(group.name) for group in figure.book.groups}
        self._free_labels = set(map(fold, figure.sheet.free_details))
        self._roles: dict[str, Role | None] = {}

    def role_of(self, name: str) -> Role | None:
        if name not in self._roles:
            self._roles[name] = self._role_of(name)
        return self._roles[name]

    def _role_of(self, name: str) -> Role | None:
        detail = self.detail(name)
        if self.trait(name) and not self.figure.book.details.exactly(name):
            return Role.TRAIT
        if detail:
            return Role.MARK if detail.mark else Role.DETAIL
        if self.category(name):
            return Role.CATEGORY
        if fold(name) in self._groups:
            return Role.HEADING
        return usual_role(name) or (Role.IDENTITY if fold(name) in self._free_labels else None)

    def trait(self, name: str) -> Trait | None:
        """By a whole name."""
        shorter = [name[: -len(ending)] for ending in _AFTER_A_NAME if name.lower().endswith(ending)]
        return next(filter(None, map(self.vocabulary.exactly, [*synonyms(name), *shorter])), None)

    def detail(self, name: str) -> Detail | None:
        return next(filter(None, map(self.figure.book.details.exactly, synonyms(name))), None)

    def category(self, name: str) -> Category[AnyFigure] | None:
        return next(filter(None, (self._categories.get(fold(each)) for each in synonyms(name))), None)

    def category_listing(self, name: str) -> Category[AnyFigure] | None:
        return self._listed_entries.get(fold(name))

    def is_gear(self, name: str) -> bool:
        return fold(name) in self._gear_names

    def is_derived(self, name: str) -> bool:
        return fold(name) in map(fold, self.figure.book.derived)

    def resembles_a_name(self, name: str) -> bool:
        """It begins or misspells a trait's or a detail's, so it is no word from some other game."""
        typed = fold(name)[: limits.NAME]
        begun_or_jumbled = any(
            known.startswith(typed) or sorted(known) == sorted(typed) for known in self._names
        )
        return begun_or_jumbled or bool(
            difflib.get_close_matches(typed, self._names, 1, _MISSPELLING_LIKENESS)
        )

    @cached_property
    def _names(self) -> list[str]:
        named = [*self.vocabulary, *self.figure.book.details]
        return [fold(name) for each in named for name in (each.name, *each.aliases)]

    @cached_property
    def _gear_names(self) -> set[str]:
        return set(map(fold, self.game.sheets.gear_names(self.figure)))

    @cached_property
    def _listed_entries(self) -> dict[str, Category[AnyFigure]]:
        categories = reversed(self.game.advancement.categories)
        return {fold(name): each for each in categories for name in each.suggestions(self.figure)}
