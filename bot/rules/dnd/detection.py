"""Sensing evil or magic among those in the fight."""

from collections.abc import Callable, Mapping

from bot.errors import RefusalError
from bot.rules.dnd import actions, character
from bot.rules.dnd.benefits import Feature
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.facts import Detected
from bot.rules.facts import Facts
from bot.rules.moves import Table


def _is_magical(figure: DndFigure) -> bool:
    return bool(figure.has(Tag.MAGIC)) or any(item.stats.get("enchanted") for item in figure.sheet.gear)


_SIGNS: Mapping[Feature, Callable[[DndFigure], bool]] = {
    Feature.DETECT_EVIL: lambda figure: character.is_marked(figure, "evil"),
    Feature.DETECT_MAGIC: _is_magical,
}
SENSES = tuple(_SIGNS)


def has_sense(figure: DndFigure, sense: Feature) -> bool:
    """By its class, or by a spell's effect with that tag."""
    return bool(character.granted_by(figure, sense) or figure.has(sense))


def check(sense: Feature, table: Table[DndFigure]) -> None:
    actor = table.actor
    if not has_sense(actor, sense):
        raise RefusalError(f"{actor} can't {sense}. That takes a class that can, or the spell.")
    actions.require_alert(actor)
    actions.require_calm(actor, "concentrate")
    if not actor.fighting:
        raise RefusalError(f"{actor} isn't in a fight here, so only the GM knows who is near. Ask them.")


def detect(sense: Feature, table: Table[DndFigure]) -> Facts:
    actor = table.actor
    found = [
        each
        for each in table.fighters()
        if each is not actor and character.in_range(actor, each) and _SIGNS[sense](each)
    ]
    seen = [each.who for each in found if not each.hidden]
    yield Detected(actor.who, sense.removeprefix("detect "), seen, unseen=len(seen) < len(found))
