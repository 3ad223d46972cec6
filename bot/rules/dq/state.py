"""What play changes on a sheet, and what a pulse keeps count of."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from bot import limits
from bot.rules.sheet import Changing, Count, Name, Number, Place, Saved

Stance = Literal["standing", "evading", "prone", "helpless", "kneeling"]
Activity = Literal[
    "strike", "ready", "recover", "evade", "cast", "prepare", "use", "ritual", "meditate", "pass", "move"
]
"""What a pulse can be spent on."""

MOST_ITEMS = 200
MOST_DEVICES = 10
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
    college: Annotated[str, Field(max_length=limits.NAME)] = ""
    """The spell's, since two can share a name. Empty on items from the first release."""


class Device(Saved):
    """A wooden object that stores fatigue."""

    name: Name
    fatigue: Count


class Trance(Saved):
    perception: int = Field(ge=1, le=3)
    hours: Count


class State(Changing):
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
    burns: Count = 0
    """The damage that fire has done to a figure that regenerates."""
    used_today: dict[Name, Count] = Field(default_factory=dict, max_length=limits.ENTRIES)
    """How often a creature has used each power that has a daily limit."""

    @property
    def carried(self) -> list[Invested]:
        return [*(item for item in self.made if not (item.holder or item.lost)), *self.borrowed]


class Turn(Changing):
    strikes: int = 0
    struck_from: Place = Place.MAIN_HAND
    """The hand that made the last strike."""
    struck_with: list[str] = Field(default_factory=list)
    """A creature's attacks so far."""
    spent_on: Activity | Literal[""] = ""
    """What used up the pulse, if it wasn't a strike."""
    drawn: list[str] = Field(default_factory=list)
    """The weapons readied in this pulse."""
    tried_to_recover: bool = False
    casts: int = 0
    lost: bool = False
    """An effect has taken this pulse away."""
    acted_twice: bool = False
    """A quickened or very agile figure has been given its second action."""
    free_actions: list[str] = Field(default_factory=list)
    planted: bool = False
    """On a map, its action allows no more movement."""

    @field_validator("spent_on", mode="before")
    @classmethod
    def _from_first_release(cls, stored: str) -> str:
        return _FIRST_RELEASE_ACTIVITIES.get(stored, stored)
