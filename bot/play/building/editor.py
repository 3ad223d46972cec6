"""A draft laid out for work, and what each kind of step does to it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from bot.errors import RefusalError
from bot.play import enrolment, moves
from bot.play.characters import entries, sheets
from bot.play.records.unfinished import AnyDraft
from bot.play.replies import Call, Reply
from bot.play.scene import Scene
from bot.reading.trait_grammar import Item
from bot.rules import editing
from bot.rules.advancement import EntryRequest, Step
from bot.rules.figure import AnyFigure
from bot.rules.placing.reader import Placing, typed_lines
from bot.rules.rulebook import Detail, Trait
from bot.rules.sheet import Entry
from bot.text import checked_name, plain, quoted
from bot.words.markup import person
from bot.words.telling import tell

NAME_STEP = Step("Name", "What is your character called?")
REVIEW_STEP = Step("Review", "Go back to change anything, or finish. Gear comes after, with /gear add.")
NOTHING = "none"
_MOST_POINTS = 100
_MOST_PROBLEMS = 3


class DraftEditor:
    def __init__(self, scene: Scene, draft: AnyDraft) -> None:
        self.scene = scene
        self.draft = draft
        self.game = scene.games[draft.sheet.game]
        self.character = enrolment.new_character(scene, draft.sheet, npc=False)

    @property
    def figure(self) -> AnyFigure:
        return self.scene.figure(self.character)

    @property
    def steps(self) -> list[Step]:
        return [NAME_STEP, *self.game.advancement.steps(self.figure), REVIEW_STEP]

    @property
    def step(self) -> Step:
        steps = self.steps
        return steps[min(self.draft.step, len(steps) - 1)]

    def call(self, verb: str, *arguments: object) -> Call:
        return Call("build", (self.game.key, self.draft.version, verb, *arguments))

    def go_to(self, step: int) -> None:
        self.draft.step, self.draft.refused = max(0, min(step, len(self.steps) - 1)), []

    @contextmanager
    def trying(self) -> Iterator[None]:
        """A refusal in the block leaves the draft's sheet as it was."""
        before = self.draft.sheet.model_copy(deep=True)
        try:
            yield
        except RefusalError:
            self.draft.sheet = self.character.sheet = before
            raise

    def detail(self) -> Detail:
        detail: Detail = self.figure.book.details.find(self.step.detail or "", "detail")
        return detail

    def traits(self, names: Sequence[str]) -> list[Trait]:
        vocabulary = self.figure.vocabulary
        return [trait for name in names if (trait := vocabulary.get(name))]

    def entries(self) -> dict[int, Entry]:
        """This step's, by their places on the sheet."""
        categories = self.step.categories
        return {
            index: each for index, each in enumerate(self.draft.sheet.entries) if each.category in categories
        }

    async def set_name(self, typed: str) -> None:
        name = checked_name(typed)
        await sheets.require_free_name(self.scene, name, self.character)
        self.draft.sheet.name, self.draft.named = name, True

    def set_detail(self, typed: str) -> str:
        detail = self.detail()
        with editing.editing(self.game, self.figure):
            return editing.set_detail(self.figure, detail, typed.strip() or NOTHING)

    def set_traits(self, boxes: Sequence[str]) -> None:
        """The form is the whole truth about its traits: one that is left blank goes back to its start."""
        figure = self.figure
        asked = [trait for _, names in self.step.traits for trait in self.traits(names)]
        lines = [line for box in boxes for line in typed_lines(box) if not self._is_blank(line.items)]
        placing = Placing(self.game, figure, new=True)
        with editing.editing(self.game, figure):
            placing.place(lines)
            for trait in asked:
                if trait.key not in placing.report.ratings:
                    figure.sheet.traits.pop(trait.key, None)
                    if trait.group.start:
                        editing.set_rating(figure, trait, trait.group.start)
        # The form opens again with its text, so what has no place can be corrected rather than lost.
        if unplaced := placing.finish().unplaced:
            raise RefusalError(" ".join(unplaced[:_MOST_PROBLEMS]))

    def _is_blank(self, items: Sequence[Item]) -> bool:
        vocabulary = self.figure.vocabulary
        return all(vocabulary.exactly(item.text.rstrip(" :=")) for item in items)

    def set_specialties(self, typed: str) -> None:
        figure = self.figure
        with editing.editing(self.game, figure):
            figure.sheet.specialties.clear()
            for line in filter(str.strip, plain(typed).splitlines()):
                for trait, specialty in self._specialties_in(line):
                    editing.add_specialty(figure, editing.find_trait(figure, trait), specialty)

    def _specialties_in(self, line: str) -> list[tuple[str, str]]:
        """`Melee: knives, axes`, or `melee.knives, brawl.throws`."""
        trait, colon, names = line.partition(":")
        if colon:
            return [(trait, name) for name in names.split(",") if name.strip()]
        clauses = editing.clauses_in_order(self.figure, line)
        if not all(clause.specialty and clause.number is None for clause in clauses):
            raise RefusalError(f"I can't read {quoted(line)}. Write a trait, a colon, and its specialty.")
        return [(clause.name, clause.specialty or "") for clause in clauses]

    def add_entry(self, category: str, name: str, cost: str = "", detail: str = "") -> str:
        try:
            points = int(plain(cost)) if cost.strip() else None
        except ValueError:
            raise RefusalError(f"Points are a whole number, unlike {quoted(cost)}.") from None
        if abs(points or 0) > _MOST_POINTS:
            raise RefusalError(f"Points go up to {_MOST_POINTS}.")
        return entries.add_to(self.scene, self.character, category, EntryRequest(name, points, detail))

    def remove_entry(self, index: int) -> str:
        figure = self.figure
        with editing.editing(self.game, figure):
            entry: Entry = figure.sheet.entries.pop(index)
            for category in self.game.advancement.categories:
                if category.name == entry.category:
                    category.unmake(figure, entry)
        return entry.name

    def play_offer(self) -> list[str]:
        offer = self.step.offer
        if offer is None:
            return []
        card = tell(moves.set_table(self.scene, self.game, self.character).play(offer.move))
        # In the open, or discarding the draft would be a way to roll again unseen.
        who = f"{person(self.scene.caller.user)} is building a character."
        self.scene.announcements.append(Reply(replace(card, lines=[*card.lines, who])))
        return [card.title, *card.lines]
