"""A sheet from text or CSV that was never meant for a bot. What can't be placed is listed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from bot import limits
from bot.errors import RefusalError
from bot.play.transfer.cells import Phrase, phrases
from bot.play.transfer.sheet_file import ImportedSheet
from bot.reading.trait_text import Clause, Unreadable, read_clauses
from bot.rules.cards import Section
from bot.rules.common import gear
from bot.rules.editing import add_specialty, blank_sheet, detail_in, editing, set_detail, set_rating
from bot.rules.figure import AnyFigure, Figure
from bot.rules.game import AnyGame
from bot.rules.names import Catalog, unknown
from bot.rules.rulebook import Trait
from bot.rules.switches import HouseRules
from bot.text import fold, listed, plain, shorten

NAME_LABELS = ("name", "character", "charactername")
GAME_LABELS = ("game", "system")

_PROSE_LABELS = ("note", "notes", "history", "description", "comment", "comments")
_GEAR_LABELS = ("gear", "equipment", "inventory", "possessions", "weapon")
_MARKINGS = ("yes", "no", "y", "n", "on", "off", "true", "false")
_LABELLED = re.compile(r"([^\W\d][^:=\d]{0,40}?(?:\(\d+\))?) ?[:=：] ?(.+)")
_OUTSIDE_BRACKETS = re.compile(r"(?:\([^()]{0,200}\)|(?<=\d),(?=\d)|[^,;|])+")
_PADDING = re.compile(r" - (?=\d)|_{2,}|\.{2,} ?|\b(?:rank|rk)\.? (?=\d)|(?<=\d) dots?\b", re.IGNORECASE)
_CROSSES = re.compile(r"(?<=[ :])x+o*$", re.IGNORECASE)
_PUNCTUATION = str.maketrans("[],", "()/")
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


def read_loose(
    rows: Sequence[list[str]], name: str, game: AnyGame, house: HouseRules, npc: bool
) -> ImportedSheet:
    figure: AnyFigure = Figure(blank_sheet(game, name), game.turn(), game.book, house, npc=npc)
    placing = _Placing(game, figure)
    with editing(game, figure, new=True):
        placing.place(phrases(rows, placing.is_trait, placing.takes_word))
        if not placing.placed:
            example = next(iter(game.book.traits)).name
            raise RefusalError(
                f"I found no {game.title} traits in that file. Write one a line, as in {example}: 3. "
                + "".join(placing.unplaced[:1])
            )
    placing.place_gear()
    sheet = figure.sheet
    unstated = [
        f"{trait.name} {trait.group.start}"
        for trait in game.book.traits
        if trait.name not in placing.placed and sheet.traits.get(trait.key) == trait.group.start != 0
    ]
    report = [
        Section("Not placed", placing.unplaced),
        Section("Read as", placing.completed),
        Section("Kept as written, so check the spelling", _unlisted_details(figure)),
        Section("Added as gear", [item.label for item in sheet.gear]),
        Section("Left as on a new sheet", [listed(unstated)] if unstated else []),
        Section("Skipped as headings or notes", list(dict.fromkeys(placing.skipped))),
    ]
    return ImportedSheet(sheet, npc, report=report)


def _unlisted_details(figure: AnyFigure) -> list[str]:
    return [
        f"{detail.name}: {value}"
        for detail in figure.book.details
        if (value := figure.sheet.details.get(detail.key))
        and (choices := figure.book.choices(detail))
        and not fold(value).startswith(tuple(map(fold, choices)))
    ]


class _Placing:
    def __init__(self, game: AnyGame, figure: AnyFigure) -> None:
        self.game = game
        self.figure = figure
        self.placed: dict[str, object] = {}
        self.unplaced: list[str] = []
        self.completed: list[str] = []
        self.skipped: list[str] = []
        self._gear_names = set(map(fold, game.sheets.gear_names(figure)))
        self._stated: dict[str, str] = {}
        self._gear: list[str] = []
        self._under_gear_label = False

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

    def place_gear(self) -> None:
        """Once the traits are settled, since gear can depend on them. The first for each place is in use."""
        sheet = self.figure.sheet
        for name in reversed(self._gear):
            before = [item.model_copy() for item in sheet.gear]
            try:
                with editing(self.game, self.figure):
                    sheet.gear.insert(0, self.game.sheets.make_item(self.figure, name, None))
                    gear.equip(sheet, sheet.gear[0])
            except RefusalError as error:
                sheet.gear = before
                self._leave(name, str(error))

    def _clauses(self, phrase: Phrase) -> Iterator[tuple[str, Clause]]:
        text = phrase.text
        labelled = _LABELLED.fullmatch(text)
        label = fold(labelled[1]) if labelled else ""
        if phrase.aside or label in _PROSE_LABELS:
            self._skip(text)
            return
        if labelled and label in (*NAME_LABELS, *GAME_LABELS):
            if self._stated.setdefault(label, labelled[2]) != labelled[2]:
                self._leave(text, "A file is read as one character, so the first counts.")
            return
        self._under_gear_label |= (label or fold(text.rstrip(":"))) in _GEAR_LABELS
        if labelled and not self.takes_word(label, labelled[2]) and self._begins_a_list(labelled[2]):
            self._skip(labelled[1])
            text = labelled[2]
        for piece in filter(None, map(str.strip, _OUTSIDE_BRACKETS.findall(text))):
            if self._is_gear(piece) and len(self._gear) < limits.GEAR:
                self._gear.append(piece)
            elif clauses := self._clauses_of_piece(piece):
                self._under_gear_label = False
                yield from clauses

    def _is_gear(self, text: str) -> bool:
        """Where weapons are traits too, a bare name may be a rating left blank."""
        return fold(text) in self._gear_names and (self._under_gear_label or not self.is_trait(text))

    def _begins_a_list(self, text: str) -> bool:
        first = next(_read(text), None)
        return self._is_gear(text.split(",", maxsplit=1)[0]) or (
            isinstance(first, Clause) and self.is_trait(first.name) and self._says_something(first)
        )

    def _clauses_of_piece(self, piece: str) -> list[tuple[str, Clause]]:
        """All of it or none: in `Strength 1 in the left arm`, the number is not a rating."""
        read = list(_read(piece.translate(_PUNCTUATION)))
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
            detail, value = found[0], found[1].removeprefix("of ")
            try:
                self._require_first(detail.name, fold(value))
                set_detail(self.figure, detail, value)
                self.placed[detail.name] = fold(value)
            except RefusalError as error:
                self._leave(text, str(error))
        return found is not None

    def _place_trait(self, text: str, clause: Clause, vocabulary: Catalog[Trait]) -> None:
        trait = exact = vocabulary.exactly(clause.name)
        if trait is None and fold(clause.name) in map(fold, self.figure.book.derived):
            self.completed.append(f"{text} → worked out from the other traits")
            return
        if trait is None and len(clause.name) >= _SHORTEST_BEGINNING and not self._names_a_group(clause.name):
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
                self._leave(f"{trait.name} ({specialty})", str(error))

    def _names_a_group(self, name: str) -> bool:
        """`Social 5` is a heading with its budget, not the beginning of Socialize."""
        return any(fold(name) == fold(group.name.split()[0]) for group in self.figure.book.groups)

    def _require_first(self, name: str, value: object) -> None:
        if self.placed.get(name, value) != value:
            raise RefusalError(f"{name} was already given as {self.placed[name]}.")

    def _leave(self, text: str, why: str) -> None:
        self.unplaced.append(f"“{shorten(text, 100)}”: {why}")

    def _skip(self, text: str) -> None:
        self.skipped.append(shorten(text, 100))


def _read(text: str) -> Iterator[Clause | Unreadable]:
    """As typed traits are read, and also `Wits....3`, `Wits: XXXOO` and the like."""
    text = _PADDING.sub(" ", plain(text))
    return read_clauses(_CROSSES.sub(lambda found: str(found[0].lower().count("x")), text))


def _spelt(clause: Clause) -> str:
    return " ".join(str(part) for part in (clause.name, clause.number, clause.word) if part is not None)
