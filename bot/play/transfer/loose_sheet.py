"""A sheet from text or CSV that was never meant for a bot. What can't be placed is listed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from bot import limits
from bot.errors import RefusalError
from bot.play.transfer.cells import Phrase, phrases
from bot.play.transfer.sheet_file import Arrival
from bot.rules.cards import Section
from bot.rules.editing import add_specialty, apply_clause, blank_sheet, detail_in, editing, set_rating
from bot.rules.figure import AnyFigure, Figure
from bot.rules.game import AnyGame
from bot.rules.names import Catalog, unknown
from bot.rules.rulebook import Trait
from bot.rules.switches import HouseRules
from bot.rules.trait_text import Clause, read_clauses
from bot.text import fold, plain, shorten

NAME_LABELS = ("name", "character", "charactername")
GAME_LABELS = ("game", "system")

_PROSE_LABELS = ("note", "notes", "history", "description", "comment", "comments")
_MARKINGS = ("yes", "no", "y", "n", "on", "off", "true", "false")
_LABELLED = re.compile(r"([^\W\d][^:=\d]{0,40}?) ?[:=：] ?(.+)")
_OUTSIDE_BRACKETS = re.compile(r"(?:\([^()]{0,200}\)|(?<=\d),(?=\d)|[^,;|])+")
_LEADER = re.compile(r" - (?=\d)|_{2,}|\.{2,} ?")
_SHORTEST_BEGINNING = 3
_MOST_ADVISED = 20
_MOST_CLAUSES = 2 * limits.TRAITS


def stated(rows: Sequence[list[str]], labels: Sequence[str]) -> str | None:
    """What the file gives as its name or its game, which must be known before any trait is."""
    for phrase in phrases(rows, _looks_like_a_name, lambda cell, _: fold(cell) in labels):
        found = _LABELLED.fullmatch(phrase.text)
        if found and not phrase.aside and fold(found[1]) in labels:
            return found[2]
    return None


def _looks_like_a_name(cell: str) -> bool:
    return cell[:1].isalpha()


def read_loose(rows: Sequence[list[str]], name: str, game: AnyGame, house: HouseRules, npc: bool) -> Arrival:
    figure: AnyFigure = Figure(blank_sheet(game, name), game.turn(), game.book, house, npc=npc)
    placing = _Placing(figure)
    with editing(game, figure, new=True):
        placing.place(phrases(rows, placing.is_trait, placing.takes_word))
        if not placing.placed:
            example = next(iter(game.book.traits)).name
            raise RefusalError(
                f"I found no {game.title} traits in that file. Write one a line, as in {example}: 3. "
                + "".join(placing.unplaced[:1])
            )
    report = [
        Section("Not placed", placing.unplaced),
        Section("Read as", placing.completed),
        Section("Skipped as headings or notes", list(dict.fromkeys(placing.skipped))),
    ]
    return Arrival(figure.sheet, npc, report=report)


class _Placing:
    def __init__(self, figure: AnyFigure) -> None:
        self.figure = figure
        self.placed: dict[str, object] = {}
        self.unplaced: list[str] = []
        self.completed: list[str] = []
        self.skipped: list[str] = []

    def is_trait(self, cell: str) -> bool:
        return self.figure.book.traits.exactly(cell) is not None

    def takes_word(self, name: str, word: str) -> bool:
        """A mark can stand alone, so in `evil, str 3` what follows it is not its value."""
        if detail := self.figure.book.details.exactly(name):
            return not detail.mark or fold(word) in _MARKINGS
        return fold(name) in (*NAME_LABELS, *GAME_LABELS, *_PROSE_LABELS)

    def place(self, found: Iterable[Phrase]) -> None:
        """Details come first, as they can decide the traits; then whole names, which beat beginnings."""
        clauses = list(islice(chain.from_iterable(map(self._clauses, found)), _MOST_CLAUSES + 1))
        if len(clauses) > _MOST_CLAUSES:
            raise RefusalError(f"That file has too many ratings: a sheet holds {limits.TRAITS} traits.")
        ratings = [(text, clause) for text, clause in clauses if not self._place_detail(text, clause)]
        vocabulary = self.figure.vocabulary
        for text, clause in sorted(ratings, key=lambda pair: vocabulary.exactly(pair[1].name) is None):
            try:
                self._place_trait(text, clause, vocabulary)
            except RefusalError as error:
                self._leave(text, str(error))

    def _clauses(self, phrase: Phrase) -> Iterator[tuple[str, Clause]]:
        text = phrase.text
        labelled = _LABELLED.fullmatch(text)
        label = fold(labelled[1]) if labelled else ""
        if phrase.aside or label in _PROSE_LABELS:
            self._skip(text)
            return
        if label in (*NAME_LABELS, *GAME_LABELS):
            return
        if labelled and not self.takes_word(label, labelled[2]) and self._begins_with_a_trait(labelled[2]):
            self._skip(labelled[1])
            text = labelled[2]
        for piece in filter(None, map(str.strip, _OUTSIDE_BRACKETS.findall(text))):
            yield from self._clauses_of_piece(piece)

    def _begins_with_a_trait(self, text: str) -> bool:
        first = next(read_clauses(text), None)
        return isinstance(first, Clause) and first.number is not None and self.is_trait(first.name)

    def _clauses_of_piece(self, piece: str) -> list[tuple[str, Clause]]:
        """All of it or none: in `Strength 1 in the left arm`, the number is not a rating."""
        read = list(read_clauses(_LEADER.sub(" ", plain(piece)).replace(",", "/")))
        clauses = [each for each in read if isinstance(each, Clause) and self._says_something(each)]
        if len(clauses) == len(read):
            return [(piece if len(read) == 1 else _spelt(clause), clause) for clause in clauses]
        names_a_trait = isinstance(read[0], Clause) and self.is_trait(read[0].name)
        if clauses or names_a_trait or any(character.isdigit() for character in piece):
            self._leave(piece, "That isn't one name and one whole number.")
        else:
            self._skip(piece)
        return []

    def _says_something(self, clause: Clause) -> bool:
        if clause.number is not None or (clause.specialty and self.is_trait(clause.name)):
            return True
        try:
            return detail_in(self.figure, clause) is not None
        except RefusalError:
            return False

    def _place_detail(self, text: str, clause: Clause) -> bool:
        found = detail_in(self.figure, clause)
        if found:
            try:
                self._require_first(found[0].name, fold(found[1]))
                apply_clause(self.figure, clause)
                self.placed[found[0].name] = fold(found[1])
            except RefusalError as error:
                self._leave(text, str(error))
        return found is not None

    def _place_trait(self, text: str, clause: Clause, vocabulary: Catalog[Trait]) -> None:
        trait = exact = vocabulary.exactly(clause.name)
        if trait is None and len(clause.name) >= _SHORTEST_BEGINNING:
            trait = vocabulary.match(clause.name)
        if trait is None:
            raise unknown(
                clause.name, "trait", vocabulary.names if len(self.unplaced) < _MOST_ADVISED else ()
            )
        if clause.relative:
            raise RefusalError("A rating has no sign.")
        if clause.number is not None:
            self._require_first(trait.name, clause.number)
            set_rating(self.figure, trait, clause.number)
            self.placed[trait.name] = clause.number
        if exact is None:
            self.completed.append(f"{text} → {trait.name}")
        for specialty in filter(str.strip, (clause.specialty or "").split("/")):
            try:
                add_specialty(self.figure, trait, specialty)
            except RefusalError as error:
                self._leave(specialty, str(error))

    def _require_first(self, name: str, value: object) -> None:
        if self.placed.get(name, value) != value:
            raise RefusalError(f"{name} was already given as {self.placed[name]}.")

    def _leave(self, text: str, why: str) -> None:
        self.unplaced.append(f"“{shorten(text, 100)}”: {why}")

    def _skip(self, text: str) -> None:
        self.skipped.append(shorten(text, 100))


def _spelt(clause: Clause) -> str:
    return " ".join(str(part) for part in (clause.name, clause.number, clause.word) if part is not None)
