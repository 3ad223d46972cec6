"""A character as the rules meet it: a sheet, the book that it is read by, and its place in the fight."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Generic, Self, TypeVar

from bot.rules.facts import Who
from bot.rules.ground import Spot
from bot.rules.memo import Memo, by_build, copied
from bot.rules.modifiers import Effect, Modifier, evaluate
from bot.rules.names import Catalog
from bot.rules.rulebook import Rulebook, Trait
from bot.rules.secrets import secret
from bot.rules.sheet import Saved, Sheet, StateT
from bot.rules.switches import HouseRules
from bot.rules.terms import Term

TurnT = TypeVar("TurnT", bound=Saved)
BookT = TypeVar("BookT", bound=Rulebook)

PARTY, FOES = "party", "foes"
_shared_who = lru_cache(maxsize=256)(Who)


def usual_side(npc: bool) -> str:
    return FOES if npc else PARTY


@dataclass(eq=False, slots=True)
class Figure(Generic[StateT, TurnT, BookT]):
    sheet: Sheet[StateT]
    turn: TurnT
    """What it has done this round. New each round, and outside a fight with each command."""
    book: BookT
    house: HouseRules
    id: str = ""
    npc: bool = False
    hidden: bool = False
    approved: bool = False
    fighting: bool = False
    """It is in the fight of the channel where this is happening."""
    fight_effects: list[Effect] = field(default_factory=list)
    """Those that the first release kept with the fight. All later ones are on the sheet."""
    turn_pass: int = 0
    """The pass that the round has reached, if it is fighting."""
    side: str = ""
    """Left empty, a player character is with the party, and an NPC with the foes."""
    spot: Spot | None = None
    """Where it stands, if its fight has a map."""
    memo: Memo = field(default_factory=Memo, init=False, repr=False)

    def __str__(self) -> str:
        """Its name, for refusals: a hidden figure's is a secret."""
        return secret(self.sheet.name, "Someone") if self.hidden else self.sheet.name

    @property
    def who(self) -> Who:
        return _shared_who(self.id, self.sheet.name, self.npc, self.hidden)

    @property
    def state(self) -> StateT:
        return self.sheet.state

    @property
    def effects(self) -> list[Effect]:
        return [*self.fight_effects, *self.sheet.effects]

    def has(self, word: str) -> Effect | None:
        """An effect on it with that name or tag."""
        if self.fight_effects or self.sheet.effects:
            for effect in self.effects:
                if effect.answers_to(word):
                    return effect
        return None

    @property
    def vocabulary(self) -> Catalog[Trait]:
        return self.book.vocabulary(self.sheet)

    def copy(self) -> Self:
        """One that can be played on without touching this."""
        return replace(
            self,
            sheet=copied(self.sheet),
            turn=copied(self.turn),
            fight_effects=copied(self.fight_effects),
            spot=self.spot and self.spot.model_copy(),
        )

    @property
    def allegiance(self) -> str:
        """The side that it is on, whether or not it was given one."""
        return self.side or usual_side(self.npc)

    def opposes(self, other: "AnyFigure") -> bool:
        return self.allegiance != other.allegiance

    def distance(self, other: "AnyFigure") -> int:
        """In hexes. Without a map, everyone is at hand."""
        return self.spot.hex.distance(other.spot.hex) if self.spot and other.spot else 0

    def rating(self, trait: str) -> int:
        return self.sheet.traits.get(trait, 0)

    def term(self, name: str, value: int) -> Term:
        """A number that comes from this sheet."""
        return Term(name, value, self.npc)

    def trait(self, key: str) -> Term:
        known = self.book.traits.get(key) or self.vocabulary.get(key)
        return Term(known.name if known else key, self.rating(key), self.npc)

    def private(self, text: str, instead: str = "") -> str:
        """Words that tell something of this sheet. Of an NPC, players read `instead`."""
        return secret(text, instead) if self.npc else text

    @by_build
    def declared(self) -> Mapping[str, Sequence[tuple[str, Modifier]]]:
        """The modifiers of its classes, entries and effects, with their sources, by what they change."""
        borne = ((effect.name, each) for effect in self.effects for each in effect.every_modifier)
        index: dict[str, list[tuple[str, Modifier]]] = {}
        for source, modifier in (*self.book.modifiers(self.sheet), *borne):
            index.setdefault(modifier.to, []).append((source, modifier))
        return index

    def modifiers(
        self, to: str, circumstances: Collection[str] = (), *, attackers: bool = False
    ) -> list[Term]:
        """What its classes, entries and effects add to `to`: its own, or that of its `attackers`."""
        declared = self.declared().get(to)
        if not declared:
            return []
        amounts = evaluate(declared, to, circumstances, attackers=attackers)
        return [self.term(source, amount) for source, amount in amounts.items() if amount]


AnyFigure = Figure[Any, Any, Any]
FigureT = TypeVar("FigureT", bound=AnyFigure)
