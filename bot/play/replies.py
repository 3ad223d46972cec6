"""What an action answers with, in terms that need no Discord."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.pictures.map_view import MapView
from bot.rules.cards import Card

Style = Literal["primary", "secondary", "success", "danger"]


Audience = Literal["everyone", "me", "gm"]


class Call(NamedTuple):
    """What a control does: the name that a cog registered an action under, and its first arguments."""

    verb: str
    arguments: tuple[object, ...] = ()

    def narrowed(self, *arguments: object) -> "Call":
        return Call(self.verb, (*self.arguments, *arguments))

    def covers(self, verb: str, arguments: Sequence[str]) -> bool:
        """As a pattern: whether a posted control's verb and arguments begin with these."""
        return verb.startswith(self.verb) and list(map(str, self.arguments)) == list(
            arguments[: len(self.arguments)]
        )


EVERY_CONTROL, TURN_CONTROLS, ANSWERS, UNDO = Call(""), Call("turn"), Call("answer"), Call("undo")
REFUSED = "Can't do that"


class Button(NamedTuple):
    label: str
    call: Call
    style: Style = "secondary"
    shorter: Call | None = None
    """Stands in for a call that is too long to carry. If neither fits, the button is left off."""


class Menu(NamedTuple):
    """The chosen values follow the call's own arguments."""

    placeholder: str
    call: Call
    options: Sequence[tuple[str, str] | tuple[str, str, str]]
    """Label, value and perhaps a description; at most the caller's `room.choices`."""
    most: int = 1


class Box(NamedTuple):
    label: str
    text: str = ""
    placeholder: str = ""
    long: bool = False


class Form(NamedTuple):
    """What was typed in each box follows the call's own arguments."""

    title: str
    call: Call
    boxes: Sequence[Box]


class File(NamedTuple):
    name: str
    content: bytes


class Picture(NamedTuple):
    name: str
    """With its format's ending: `map.png`."""
    content: bytes
    alt: str
    """What it shows, for those who can't see it."""
    small: bool = False
    """It stands beside the text instead of below it."""


@dataclass
class Reply:
    card: Card
    audience: Audience = "everyone"
    controls: list[Button | Menu] = field(default_factory=list)
    pings: list[int] = field(default_factory=list)
    file: File | None = None
    form: Form | None = None
    """Opened instead of showing the card."""
    in_place: bool = False
    """It replaces the message whose control was used."""
    retires: Call | None = None
    """The controls of that message whose calls begin so are spent, and are greyed out."""
    redraws: "Reply | None" = None
    """What the private message whose control was used becomes, before this is sent."""
    summary: str = ""
    """What history says, if the card would tell other GMs too much."""
    preface: Card | None = None
    """Posted first, in a message of its own, so that this one's buttons are the last in the channel."""
    offers_undo: bool = True
    if_unchanged: Button | None = None
    """Takes Undo's place if the action turns out to have changed nothing."""
    pictures: list[Picture] = field(default_factory=list)
    """Shown in the card. A message that the reply replaces ends up with these and no others."""
    map: MapView | None = None
    """Drawn and added to the card after its words have gone out."""
    continues: int | None = None
    """A message of this channel, which a public reply replaces if that can still be edited.

    Its controls stay where they are, less those that this reply `retires`.
    """


def private(card: Card) -> Reply:
    return Reply(card, "me")
