"""The ways to meet a blow, and the dice of each."""

from collections.abc import Iterable, Mapping
from typing import Literal

from bot.dice.odds import Distribution
from bot.rules.common.pools import Specialty
from bot.rules.modifiers import DEFENSE
from bot.rules.terms import Term, nonzero, total
from bot.rules.wod.attempt import Attempt, adjustments, pool_rules
from bot.rules.wod.blow import Blow
from bot.rules.wod.character import Turn, WodFigure, is_down, modifiers
from bot.rules.wod.gear import choose_weapon
from bot.rules.wod.powers import CLOSE, NEEDED, RANGED, Tag

Way = Literal["dodge", "block", "parry", "counter"]

COUNTER_DIFFICULTY = 8
TRAITS: Mapping[Way, tuple[str, ...]] = {
    "dodge": ("dexterity", "dodge"),
    "block": ("dexterity", "brawl"),
    "parry": ("dexterity", "melee"),
    "counter": ("arete",),
}


def suits(figure: WodFigure, way: Way, blow: Blow) -> bool:
    """Whatever its actions and its dice."""
    if figure.has(Tag.STUNNED):
        return False
    if way == "counter":
        return bool(blow.spheres) and all(map(figure.rating, ("arete", *blow.spheres)))
    if figure.has(Tag.HELD) or blow.delivery == "direct":
        return False
    if way == "dodge" or blow.delivery == "missile":
        return way == "dodge"
    if way == "block":
        return blow.type == "bashing"
    weapon = choose_weapon(figure, None).stats
    return weapon.ability == "melee" and not weapon.ranged


def costs_no_action(figure: WodFigure, way: Way) -> bool:
    return way != "counter" and figure.has(Tag.DEFENDING) is not None


def defence(
    figure: WodFigure, way: Way, blow: Blow, turn: Turn | None = None, specialty: Specialty | None = None
) -> Attempt:
    """As the next action of `turn`, or else free of any split. Only successes from `needed` on cancel."""
    circumstances = _circumstances(way, blow)
    terms = dice(figure, way, blow, specialty) + (_hindrance(figure, way, turn) if turn else [])
    if way == "counter":
        rules, harder = pool_rules(figure.house, COUNTER_DIFFICULTY), 0
    else:
        harder = blow.harder_to_dodge + total(modifiers(figure, NEEDED, circumstances))
        rules = pool_rules(figure.house)
    return Attempt(figure.who, terms, rules, needed=1 + max(harder, 0), of=way).assured(figure, circumstances)


def dice(figure: WodFigure, way: Way, blow: Blow, specialty: Specialty | None = None) -> list[Term]:
    """Free of any split."""
    traits, circumstances = TRAITS[way], _circumstances(way, blow)
    terms = [*map(figure.trait, traits), *adjustments(figure, traits, specialty, circumstances)]
    return terms if way == "counter" else terms + modifiers(figure, DEFENSE, circumstances)


def _circumstances(way: Way, blow: Blow) -> tuple[str, ...]:
    return DEFENSE, CLOSE if blow.delivery in ("unarmed", "armed") else RANGED, *TRAITS[way]


def _hindrance(figure: WodFigure, way: Way, turn: Turn) -> list[Term]:
    return nonzero(Term("full defence", -turn.defences)) if costs_no_action(figure, way) else turn.penalty


def leaves_dice(figure: WodFigure, way: Way, pool: int, turn: Turn) -> bool:
    """Whether any of a pool of that size is left to roll, as the next action of `turn`."""
    return pool + total(_hindrance(figure, way, turn)) > 0


def open_ways(figure: WodFigure, blow: Blow, turn: Turn, among: Iterable[Way] = TRAITS) -> dict[Way, int]:
    """Those that it can take, each with the size of its pool before any split."""
    if is_down(figure):
        return {}
    affordable = among if turn.left > 0 else (way for way in among if costs_no_action(figure, way))
    pools = ((way, total(dice(figure, way, blow))) for way in affordable if suits(figure, way, blow))
    return {way: pool for way, pool in pools if leaves_dice(figure, way, pool, turn)}


def can_defend(figure: WodFigure, way: Way, blow: Blow, turn: Turn) -> bool:
    return way in open_ways(figure, blow, turn, [way])


def will_dodge(figure: WodFigure, blow: Blow, turn: Turn) -> bool:
    """What odds assume."""
    return figure.state.orders != "take" and can_defend(figure, "dodge", blow, turn)


def dodged(figure: WodFigure | None, blow: Blow, turn: Turn | None = None) -> Distribution:
    """The successes that it would cancel."""
    if figure is None or not will_dodge(figure, blow, turn or figure.turn):
        return Distribution.certain(0)
    attempt = defence(figure, "dodge", blow, turn or figure.turn)
    return attempt.spread().map(lambda successes: max(0, successes - attempt.needed + 1))
