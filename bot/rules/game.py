"""All that shared code knows of a game. A game's package builds one `Game`; the registry lists it."""

# mypy takes the descriptor of `Game.book` for a default, and so objects to the fields after it.
# mypy: disable-error-code="misc"

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from bot.dice.source import RollDie
from bot.errors import RefusalError
from bot.rules.advancement import AdvancementRules
from bot.rules.cards import Section
from bot.rules.figure import FigureT
from bot.rules.health import HealthRules
from bot.rules.modifiers import ROLLS
from bot.rules.movement import MovementRules
from bot.rules.moves import Apply, Move, Offer, Role
from bot.rules.rulebook import Rulebook
from bot.rules.sheet import Item, Saved, SavedMove, Sheet
from bot.rules.switches import COMMON_SWITCHES, HouseRules, Switch
from bot.rules.terms import Term
from bot.rules.things import Price
from bot.rules.walk import Walk
from bot.rules.working import Working

DECLARATION_PASS = 0
MAIN_PASS = 1
_Chooser_contra = TypeVar("_Chooser_contra", contravariant=True)


class Resource(NamedTuple):
    """A number in a sheet's state that `/adjust` can change."""

    name: str
    field: str
    maximum: int
    aliases: tuple[str, ...] = ()
    starts_full: bool = True
    """It is full on a new sheet, and rises and falls with its maximum."""
    is_health: bool = False
    """It is already part of what `HealthRules.describe` shows."""
    in_pools: bool = False
    """It comes from a table, so `field` is a key of the state's `pools`. Until it is there, it is full."""
    idle: bool = False
    """This sheet has no use for it, so it gets no buttons."""

    def held(self, state: Any) -> int:  # noqa: ANN401 (each game has its own)
        points: int = (
            state.pools.get(self.field, self.maximum) if self.in_pools else getattr(state, self.field)
        )
        return points

    def hold(self, state: Any, points: int) -> None:  # noqa: ANN401
        if self.in_pools:
            state.pools[self.field] = points
        else:
            setattr(state, self.field, points)


@dataclass(frozen=True)
class SheetRules(Generic[FigureT]):
    sections: Callable[[FigureT], list[Section]]
    """The sheet as it is shown, from its traits to its derived values and gear."""
    make_item: Callable[[FigureT, str, str | None], Item]
    """From a name in the tables, or any name with typed stats."""
    gear_names: Callable[[FigureT], Iterable[str]]
    describe_item: Callable[[FigureT, Item], str]
    """Its figures, in a few words. Raises if an imported item's stats make no sense."""
    resources: Callable[[FigureT], Sequence[Resource]] = lambda _: ()
    settle: Callable[[FigureT, Sheet[Any] | None], None] = lambda _figure, _before: None
    """After any edit, given the sheet as it was (None if new): refuse what can't be, derive the rest."""
    embody: Callable[[FigureT, Any, RollDie | None], None] = lambda _figure, _creature, _roll_die: None
    """Give a new sheet what the game's own fields of a `Creature` say. Without dice, take typical values."""


class Menu(Protocol[_Chooser_contra]):
    def __call__(self, figure: _Chooser_contra, wanted: Collection[str] = (), /) -> Iterable[Offer]:
        """Given names, it may leave out the offers that go by none of them."""


@dataclass(frozen=True)
class CombatRules(Generic[FigureT]):
    initiative: Callable[[FigureT], list[Term]]
    """Without the die. Its total also breaks ties."""
    initiative_die: int | None
    rerolls: Callable[[HouseRules], bool]
    """Whether the order is worked out anew each round."""
    offers: Callable[[FigureT], Iterable[Offer]]
    """The buttons of its turn: what it can do now."""
    goes_last: Callable[[FigureT], bool] = lambda _: False
    passes: Callable[[FigureT], Collection[int]] = lambda _: (MAIN_PASS,)
    """In which passes of this round it has a turn, if it isn't down."""
    note: Callable[[FigureT], str] = lambda _: ""
    """For the tracker, and public: `2 actions left`."""
    effect_targets: tuple[str, ...] = (ROLLS,)
    """What a timed effect's modifier can change."""
    round_name: str = "Round"
    round_seconds: int = 3
    casts: Callable[[FigureT], Iterable[Offer]] = lambda _: ()
    """What its Cast button lists now. Its own macros of casts are added to any that this yields."""
    manoeuvres: Menu[FigureT] = lambda *_: ()
    movement: MovementRules[FigureT] = field(default_factory=MovementRules)


@dataclass(frozen=True)
class ThingRules(Generic[FigureT]):
    wealth: str = ""
    """The trait that is checked, and not spent, to buy something."""
    price: Callable[[FigureT, Item], Price] = lambda _figure, _item: Price()
    improve: Callable[[FigureT, Item], Price] | None = None
    """Improve it or refuse, and say what the work costs."""
    passed_on: Callable[[FigureT, Item], None] = lambda _figure, _item: None
    """Given its new owner, take from it whatever suited only the old one."""
    offers: Callable[[FigureT], Iterable[Offer]] = lambda _: ()
    """What its Things button lists now."""


class _ReadOnFirstUse:
    """A field that takes a rulebook, or a cached function that reads it."""

    def __set__(self, game: "AnyGame", book: Rulebook | Callable[[], Rulebook]) -> None:
        vars(game)["book"] = book

    def __get__(self, game: "AnyGame | None", _: type) -> Rulebook:
        if game is None:
            raise AttributeError("book")  # This tells `dataclass` that the field has no default.
        book: Rulebook | Callable[[], Rulebook] = vars(game)["book"]
        return book() if callable(book) else book


@dataclass(frozen=True)
class Game(Generic[FigureT]):
    key: str
    title: str
    book: _ReadOnFirstUse = _ReadOnFirstUse()
    state: type[Saved]
    turn: type[Saved]
    moves: Sequence[type[Move[FigureT]]]
    sheets: SheetRules[FigureT]
    combat: CombatRules[FigureT]
    health: HealthRules[FigureT]
    advancement: AdvancementRules[FigureT]
    switches: Sequence[Switch[int]] = ()
    working: type[Working[FigureT]] = Working
    """How its powers are carried out, for the effects that act each round."""
    opposed_casts: bool = False
    """An opposed contest takes its casts. They must land nothing when `table.contested`."""
    things: ThingRules[FigureT] = field(default_factory=ThingRules)

    @cached_property
    def sheet_type(self) -> type[Sheet[Any]]:
        return cast(type[Sheet[Any]], Sheet.__class_getitem__(self.state))

    @property
    def every_switch(self) -> list[Switch[int]]:
        return [*self.switches, *COMMON_SWITCHES]

    def move(self, name: str) -> type[Move[Any]]:
        moves: list[type[Move[Any]]] = [*self.moves, Apply, Walk]
        for move in moves:
            if move.name == name:
                return move
        raise RefusalError(f"{self.title} has no {name}.")

    def move_for(self, role: Role) -> type[Move[Any]] | None:
        return next((move for move in self.moves if move.role is role), None)

    @property
    def roll(self) -> type[Move[Any]]:
        return self.move_for(Role.ROLL) or self.move(Role.ROLL)

    def restore(self, saved: SavedMove) -> Move[Any]:
        return self.move(saved.name).model_validate(saved.options)


AnyGame = Game[Any]
