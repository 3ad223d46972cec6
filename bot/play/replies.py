"""What an action answers with, in terms that need no Discord."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.rules.cards import Card

Style = Literal["primary", "secondary", "success", "danger"]


Audience = Literal["everyone", "me", "gm"]


class Call(NamedTuple):
    """What a control does: the name that a cog registered an action under, and its first arguments."""

    verb: str
    arguments: tuple[object, ...] = ()


class Button(NamedTuple):
    label: str
    call: Call
    style: Style = "secondary"


class Menu(NamedTuple):
    """The chosen values follow the call's own arguments."""

    placeholder: str
    call: Call
    options: Sequence[tuple[str, str]]
    """Label and value; at most 25."""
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
    """The controls of that message whose calls begin so are spent, and are taken off it."""
    offers_undo: bool = True
    if_unchanged: Button | None = None
    """Takes Undo's place if the action turns out to have changed nothing."""


def private(card: Card) -> Reply:
    return Reply(card, "me")
