"""What someone may see of the map. A player's view is made as if the hidden weren't in the fight."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from bot.pictures.map_view import MapView, Token
from bot.play import stored_pictures
from bot.rules.battlefield import spot_of
from bot.rules.figure import FOES, PARTY, AnyFigure
from bot.text import counted, shorten
from bot.words.ground import terrain

if TYPE_CHECKING:
    from bot.play.combat.battle import Battle

_LONGEST_INITIALS = 3
_LIKE_A_HEX = re.compile("[A-Z][0-9]+")


async def view(battle: "Battle", *, for_gm: bool = False, mover: str | None = None) -> MapView:
    """`for_gm` adds what the caller knows of their own NPCs. `mover` takes the place of whose turn it is."""
    scene, fight, battlefield = battle.scene, battle.fight, battle.combat.battlefield
    if battlefield is None:
        raise LookupError("a fight without a map was asked for its picture")

    def is_own(figure: AnyFigure) -> bool:
        return for_gm and scene.rights.controls(battle.character(figure.id))

    on_map = (each for each in battle.combat.figures() if each.spot and each.spot.hex in battlefield.ground)
    # By id, since a hidden NPC can change the order of the others by breaking a tie.
    shown = sorted((each for each in on_map if not each.hidden or is_own(each)), key=_hidden_last)
    portraits = [battle.character(each.id).portrait for each in shown]
    pictures = await stored_pictures.load(scene, [battlefield.ground.background, *portraits])
    sides = list(dict.fromkeys((PARTY, FOES, *(each.allegiance for each in shown))))
    tokens = []
    for figure, initials, portrait in zip(shown, _initials(shown), portraits, strict=True):
        health, exact = battle.game.health.describe(figure), not figure.npc or is_own(figure)
        effects = (effect.name for effect in figure.effects if is_own(figure) or not effect.secret)
        token = Token(
            figure.sheet.name,
            initials,
            spot_of(figure).hex,
            spot_of(figure).facing,
            sides.index(figure.allegiance),
            health.left if exact else _roughly(health.left),
            health.down,
            (*battlefield.rules.marks(figure), *effects),
            pictures.get(portrait or ""),
            figure.id in fight.current,
            figure.hidden,
        )
        tokens.append(token)
    latest = max(map(spot_of, shown), key=lambda spot: spot.recency, default=None)
    seen = MapView(battlefield.ground, tuple(tokens), pictures.get(battlefield.ground.background or ""))
    seen = seen._replace(trail=latest.trail if latest else (), alt=described(seen))
    movers = [each for each in shown if each.id in ([mover] if mover else fight.current)]
    # How far an NPC can go would tell its speed.
    if len(movers) != 1 or (movers[0].npc and not is_own(movers[0])) or battle.combat.is_down(movers[0].id):
        return seen
    pace = battlefield.pace(movers[0])
    routes = battlefield.reachable(movers[0], pace.full)[1:]
    near = frozenset(each.end for each in routes if battlefield.fits(movers[0], each, pace.free))
    return seen._replace(reach=near, further=frozenset(each.end for each in routes) - near)


def described(seen: MapView) -> str:
    """For those who can't see the picture."""
    columns, rows = seen.ground.size
    size = f"A map of {columns} by {counted(rows, 'hex', 'hexes')}."
    return " ".join(filter(None, (size, terrain(seen.ground), *places(seen.tokens))))


def places(tokens: Iterable[Token]) -> list[str]:
    return [_place(each) for each in sorted(tokens, key=lambda each: not each.has_the_turn)]


def _place(token: Token) -> str:
    state = "down" if token.down else f"facing {token.facing.upper()}"
    return f"{shorten(token.name, 24)}: {token.hex}, {state}{', hidden' * token.hidden}."


def _hidden_last(figure: AnyFigure) -> tuple[bool, str]:
    return figure.hidden, figure.id


def _roughly(left: float) -> float:
    """An exact share would tell how much health an NPC has."""
    return left if left in (0, 1) else 0.75 if left > 0.5 else 0.25


def _initials(figures: Sequence[AnyFigure]) -> list[str]:
    """`Selena` is Se and `Old Tom` OT. `Imp 1` is Im1 and `Elf 10` 10E: E10 would read as a hex."""
    taken: list[str] = []
    for first, *rest in (each.sheet.name.split() or ["?"] for each in figures):
        number = rest.pop()[-2:] if rest and rest[-1].isdigit() else ""
        seconds = [*(word[0].upper() for word in rest[::-1]), *first[1:], ""]
        options = [first[0].upper() + second + number for second in seconds]
        options += [number + first[0].upper(), *map(str, range(1, len(figures) + 1))]
        legible = (each for each in options if not (each[_LONGEST_INITIALS:] or _LIKE_A_HEX.fullmatch(each)))
        taken.append(next(each for each in legible if each not in taken))
    return taken
