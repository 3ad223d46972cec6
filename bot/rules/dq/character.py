"""What play changes on a sheet, and the values that follow from its stats and gear."""

from bisect import bisect_right
from typing import Annotated, Literal

from pydantic import Field, field_validator

from bot import limits
from bot.rules.common.gear import checked_stats
from bot.rules.dq.book import TECHNIQUE, Book
from bot.rules.dq.tables import ArmourStats, ShieldStats
from bot.rules.figure import Figure
from bot.rules.sheet import Count, Name, Number, Place, Saved
from bot.rules.terms import Term, nonzero, total
from bot.text import fold

Stance = Literal["standing", "evading", "prone", "helpless"]
Activity = Literal["strike", "ready", "recover", "evade", "cast", "use", "ritual", "meditate"]
"""What a pulse can be spent on."""
AVERAGE_STAT = 15
MOST_ITEMS = 200
MOST_DEVICES = 10
_UNCONSCIOUS_AT = 3
_TOO_SMALL_TO_FAINT = 5
_LOWEST_AG_FOR_EACH_TMR = (1, 3, 5, 9, 13, 18, 22, 26)
_FIRST_RELEASE_ACTIVITIES = {
    "recovering from a stun": "recover",
    "evading": "evade",
    "casting": "cast",
    "using an item": "use",
    "on a ritual": "ritual",
    "meditating": "meditate",
}

SheetId = Annotated[str, Field(max_length=limits.NAME)]


class Invested(Saved):
    """A spell laid in an object. Its maker's sheet and its holder's each have a copy."""

    name: Name
    spell: Name
    rank: Count
    chance: Number
    charges: Count
    maker: SheetId = ""
    """On the holder's copy. Empty when the maker carries it."""
    holder: SheetId = ""
    """On the maker's copy. Empty when the maker carries it, or it is lost."""
    lost: bool = False


class Device(Saved):
    """A wooden object that stores fatigue."""

    name: Name
    fatigue: Count


class Trance(Saved):
    perception: int = Field(ge=1, le=3)
    hours: Count


class State(Saved):
    fatigue: Count = 0
    endurance: Count = 0
    stunned: bool = False
    stance: Stance = "standing"
    trance: Trance | None = None
    made: list[Invested] = Field(default_factory=list, max_length=MOST_ITEMS)
    """Every item of its making that still exists, wherever it is."""
    borrowed: list[Invested] = Field(default_factory=list, max_length=MOST_ITEMS)
    """What it carries of other adepts' making."""
    devices: list[Device] = Field(default_factory=list, max_length=MOST_DEVICES)
    points_rolled: int | None = Field(default=None, ge=2, le=20)
    starting_xp: Count | None = None
    """How much of the starting XP was paid into its balance, being left over from its first ranks."""
    learned: list[Name] = Field(default_factory=list, max_length=limits.TRAITS + limits.ENTRIES)
    """What it has bought from nothing since creation. A rating alone can't tell that of rank 0."""

    @property
    def carried(self) -> list[Invested]:
        return [*(item for item in self.made if not (item.holder or item.lost)), *self.borrowed]


class Turn(Saved):
    strikes: int = 0
    struck_from: Place = Place.MAIN_HAND
    """The hand that made the last strike."""
    spent_on: Activity | Literal[""] = ""
    """What used up the pulse, if it wasn't a strike."""
    drawn: list[str] = Field(default_factory=list)
    """The weapons readied in this pulse."""
    tried_to_recover: bool = False

    @field_validator("spent_on", mode="before")
    @classmethod
    def _from_first_release(cls, stored: str) -> str:
        return _FIRST_RELEASE_ACTIVITIES.get(stored, stored)


DqFigure = Figure[State, Turn, Book]


def rank(figure: DqFigure, ability: str) -> int | None:
    """None when unranked, which is not rank 0."""
    return figure.sheet.traits.get(ability)


def college(figure: DqFigure) -> str:
    """Empty without one."""
    return figure.book.college_key(figure.sheet.details.get("college", ""))


def knows(figure: DqFigure, technique: str) -> bool:
    return any(fold(entry.name) == fold(technique) for entry in figure.sheet.entries_of(TECHNIQUE))


def armour(figure: DqFigure) -> ArmourStats:
    worn = figure.sheet.held(Place.BODY)
    if worn is None or worn.kind != "armour":
        return ArmourStats(protection=0, iron=False)
    return checked_stats(ArmourStats, worn.stats)


def agility(figure: DqFigure) -> list[Term]:
    return [figure.trait("ag"), *nonzero(figure.term("armour", armour(figure).ag))]


def dexterity(figure: DqFigure) -> list[Term]:
    held = figure.sheet.held(Place.OFF_HAND)
    penalty = checked_stats(ShieldStats, held.stats).md if held and held.kind == "shield" else 0
    return [figure.trait("md"), *nonzero(figure.term("shield", penalty))]


def perception(figure: DqFigure) -> list[Term]:
    trance = figure.state.trance
    return [figure.trait("pc"), *([figure.term("meditation", trance.perception)] if trance else [])]


def stat(figure: DqFigure, key: str) -> int:
    """As a check uses it."""
    return total(perception(figure)) if key == "pc" else figure.rating(key)


def movement(figure: DqFigure) -> int:
    """The TMR."""
    modified = total(agility(figure))
    beyond_the_table = max(0, modified - _LOWEST_AG_FOR_EACH_TMR[-1]) // 2
    return bisect_right(_LOWEST_AG_FOR_EACH_TMR, modified) + beyond_the_table


def fatigue_from(endurance: int) -> int:
    return 17 + (max(endurance, 3) - 5) // 3


def is_dead(figure: DqFigure) -> bool:
    return figure.state.endurance == 0


def down_at(figure: DqFigure) -> int:
    """The EN at which it drops."""
    return _UNCONSCIOUS_AT if figure.rating("en") > _TOO_SMALL_TO_FAINT else 0


def is_down(figure: DqFigure) -> bool:
    return figure.state.endurance <= down_at(figure)
