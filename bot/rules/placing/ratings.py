"""Placing a trait's rating and its specialties."""

import re
from dataclasses import dataclass, replace

from bot.errors import RefusalError
from bot.reading.labels import LABELS, Role
from bot.reading.statements import Statement
from bot.reading.trait_grammar import Item, Sign
from bot.rules.common.thing_names import listed_thing
from bot.rules.editing import add_specialty, find_trait, needs_a_number, set_rating
from bot.rules.placing.lexicon import Lexicon
from bot.rules.placing.report import Report
from bot.rules.rulebook import Trait
from bot.text import fold, quoted, signed

_SHORTEST_BEGINNING = 3
_MOST_ADVISED = 20
_MOST_WORDS_IN_A_SPECIALTY = 4
_SPECIALTY_LABEL = re.compile(r"^spec\w*[.:] ?", re.IGNORECASE)
_FIGURES = re.compile(r"\W*\d[\W\dd]*")
"""`3`, `+1d`, `6/8/7/5`."""


@dataclass
class Ratings:
    lexicon: Lexicon
    report: Report
    block: bool
    """It is a whole sheet's worth, in which the first rating of a trait counts."""
    new: bool
    signs: tuple[Sign, ...]
    """Those that change a rating."""

    def place(self, statement: Statement) -> None:
        item, figure = statement.item, self.lexicon.figure
        if not item.name:
            raise RefusalError(
                f"I can't read {quoted(item.text)}. Write each trait and then its rating: strength 3."
            )
        trait, item = self._trait(item, statement.under)
        if statement.set_aside_by:
            raise RefusalError(set_aside(statement))
        if statement.qualifier or not item.is_clear:
            opening = "" if self.block else f"I can't read {quoted(statement.text)}. "
            raise RefusalError(f"{opening}That isn't one name and one whole number.")
        if statement.value or (item.number is None and not (item.specialty or item.notes)):
            raise needs_a_number(trait)
        if item.number is not None:
            self._rate(trait, item, item.number)
        if self.lexicon.vocabulary.exactly(item.name) is None and (self.new or self.block):
            self.report.interpret(statement.text, trait.name)
        if item.specialty:
            self.report.add(add_specialty(figure, trait, item.specialty))
        for note in item.notes:
            self._place_note(trait, note, alone=item.number is None and not self.block)

    def _trait(self, item: Item, heading: str) -> tuple[Trait, Item]:
        lexicon = self.lexicon
        if trait := lexicon.trait(item.name):
            return trait, item
        name, _, specialty = (part.strip() for part in item.name.partition("/"))
        if (trait := lexicon.trait(name)) and not any(map(lexicon.trait, specialty.split("/"))):
            return trait, replace(item, name=name, notes=[specialty, *item.notes])
        self._refuse_goods(item.name, heading)
        # In a block, `Do 3` is likelier another game's trait than the beginning of Dodge.
        worth_a_guess = len(item.name) >= _SHORTEST_BEGINNING and len(self.report.unplaced) <= _MOST_ADVISED
        if self.block and not (worth_a_guess and lexicon.resembles_a_name(item.name)):
            raise RefusalError(f"There is no trait called {quoted(item.name)}.")
        return find_trait(lexicon.figure, item.name), item

    def _refuse_goods(self, name: str, heading: str) -> None:
        figure = self.lexicon.figure
        if any(fold(each).startswith(fold(name)) for each in self.lexicon.vocabulary.names):
            return
        if figure.book.currency.is_meant_by(name):
            raise RefusalError("Money isn't a trait. Set it with /money.")
        among_gear = heading and self.lexicon.role_of(heading) is Role.GEAR
        if listed_thing(figure, name) or (among_gear and not self.lexicon.resembles_a_name(name)):
            raise RefusalError(
                f"{quoted(name)} is no trait. Add it with /gear carry, or /gear add to fight with it."
            )

    def _rate(self, trait: Trait, item: Item, number: int) -> None:
        figure, report = self.lexicon.figure, self.report
        rating = was = figure.rating(trait.key)
        if item.out_of not in (None, number, trait.group.maximum):
            raise RefusalError(f"That gives two numbers for {trait.name}. Give one.")
        if item.sign in self.signs and item.ratings:
            rating += number if item.sign == "+" else -number
        elif item.sign in ("+", "-"):
            raise RefusalError("A rating has no sign.")
        else:
            rating = number
        if self.block and (first := report.ratings.get(trait.key, rating)) != rating:
            raise RefusalError(f"{trait.name} was already given as {first}.")
        set_rating(figure, trait, rating)
        report.ratings[trait.key] = rating
        report.changes.append(f"{trait.name} {was} → {rating}")
        report.stored.append(f"{trait.name} {rating}")
        if self.new and item.sign in self.signs:
            report.interpret(item.text, f"{trait.name} {rating}, which is {signed(rating - was)} on {was}")
        elif item.out_of not in (None, number) or item.enclosed not in (None, number):
            report.interpret(item.text, f"{trait.name} {rating}")

    def _place_note(self, trait: Trait, note: str, *, alone: bool) -> None:
        """A few plain words in brackets are a specialty. So is anything typed with no rating beside it."""
        names = [
            name.strip()
            for name in re.split(r"[,;]|(?<=\w\w) ?/", _SPECIALTY_LABEL.sub("", note))
            if fold(name)
        ]
        if alone or (trait.group.specialties and not any(map(_is_remark, names))):
            for name in names:
                self.report.add(add_specialty(self.lexicon.figure, trait, name))
        else:
            self.report.skip(f"{trait.name} ({note})")


def set_aside(statement: Statement) -> str:
    return (
        f"It stands under {quoted(statement.set_aside_by)}, so it may not describe the character. "
        "If it does, move it above that or give it to /sheet set."
    )


def _is_remark(text: str) -> bool:
    words = text.lower().split()
    return len(words) > _MOST_WORDS_IN_A_SPECIALTY or any(
        word in LABELS.remark_words or _FIGURES.fullmatch(word) for word in words
    )
