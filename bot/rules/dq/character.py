"""The values that follow from a figure's stats, gear and effects."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from types import MappingProxyType

from bot.rules.common.gear import checked_stats
from bot.rules.dq.book import STATS, TECHNIQUE, Book
from bot.rules.dq.creatures import Creature
from bot.rules.dq.keywords import TMR
from bot.rules.dq.state import State, Turn
from bot.rules.dq.tables import ArmourStats, ShieldStats
from bot.rules.figure import Figure
from bot.rules.memo import by_build
from bot.rules.sheet import Place
from bot.rules.terms import Term, nonzero, total
from bot.text import fold

STUNNED, PRONE, HELPLESS, IDLE, ROOTED = "stunned", "prone", "helpless", "idle", "rooted"
QUICKENED, INSOMNIA, AMNESIA = "quickened", "insomnia", "amnesia"
CLOSE_COMBAT, RESTRAINED, ENTANGLED, LAME, MUTE = "close combat", "restrained", "entangled", "lame", "mute"
UNLOADED, UNTIL_NEXT_ACTION = "unloaded", "until next action"
REGENERATING, ENCHANTED_WEAPON = "regenerating", "enchanted weapon"
USELESS_ARMS = MappingProxyType({Place.MAIN_HAND: "main arm useless", Place.OFF_HAND: "off arm useless"})
"""The tags of effects that the rules act on."""
AVERAGE_STAT = 15
_UNCONSCIOUS_AT = 3
_TOO_SMALL_TO_FAINT = 5
_LOWEST_AG_FOR_EACH_TMR = (1, 3, 5, 9, 13, 18, 22, 26)

DqFigure = Figure[State, Turn, Book]


def bonuses(figure: DqFigure, to: str, circumstances: Collection[str] = ()) -> list[Term]:
    """Its modifiers to `to`. Whatever it is under counts among the circumstances."""
    if to not in figure.declared():
        return []
    return figure.modifiers(to, {*circumstances, *marks(figure)})


def marks(figure: DqFigure) -> list[str]:
    """The names and tags of its effects."""
    return [word for effect in figure.effects for word in (effect.name.lower(), *effect.tags)]


def circumstances_of(tags: Iterable[str]) -> list[str]:
    """Both `magical fire` and `ordinary fire` are also `fire`."""
    return [word for tag in tags for word in (tag, tag.rpartition(" ")[2])]


def rank(figure: DqFigure, ability: str) -> int | None:
    """As it stands under any effects. None when unranked, which is not rank 0."""
    held = figure.sheet.traits.get(ability)
    if held is None or figure.has(AMNESIA):
        return None
    return max(0, held + total(bonuses(figure, ability)))


def stat_terms(figure: DqFigure, key: str) -> Sequence[Term]:
    """A stat and all that changes it, which never takes it below 1."""
    trance = figure.state.trance if key == "pc" else None
    return _stat_terms(figure, key, trance.perception if trance else 0)


@by_build
def _stat_terms(figure: DqFigure, key: str, meditation: int) -> Sequence[Term]:
    # A sheet from the first release has no PB.
    unrated = key == "pb" and key not in figure.sheet.traits
    terms = [figure.term("PB", AVERAGE_STAT) if unrated else figure.trait(key), *bonuses(figure, key)]
    terms += nonzero(figure.term("meditation", meditation))
    return terms + nonzero(figure.term("at least 1", max(0, 1 - total(terms)))) if terms[1:] else terms


def rating(figure: DqFigure, key: str) -> int:
    """A stat or a rank as play uses it. `figure.rating` is what was bought."""
    return total(stat_terms(figure, key)) if key in STATS else rank(figure, key) or 0


def born_with(figure: DqFigure, key: str) -> int:
    """A stat as bought, with its race's change and nothing that passes."""
    race = figure.book.race(figure.sheet)
    changes = race.modifiers if race else ()
    return figure.rating(key) + sum(each.amount for each in changes if each.applies(key, ()))


def fatigue(figure: DqFigure) -> int:
    """What is left. An effect may have brought the full figure below what the sheet holds."""
    return min(figure.state.fatigue, rating(figure, "ft"))


def endurance(figure: DqFigure) -> int:
    return min(figure.state.endurance, rating(figure, "en"))


def damage_taken(figure: DqFigure) -> int:
    return rating(figure, "ft") - fatigue(figure) + rating(figure, "en") - endurance(figure)


def college(figure: DqFigure) -> str:
    """Empty without one."""
    return figure.book.college_key(figure.sheet.details.get("college", ""))


def creature(figure: DqFigure) -> Creature | None:
    """What it was made from, if it came from the bestiary."""
    entry = figure.book.creature_of(figure.sheet) if figure.sheet.entries else None
    return entry if isinstance(entry, Creature) else None


def knows(figure: DqFigure, technique: str) -> bool:
    return any(fold(entry.name) == fold(technique) for entry in figure.sheet.entries_of(TECHNIQUE))


@by_build
def armour(figure: DqFigure) -> ArmourStats:
    worn = figure.sheet.held(Place.BODY)
    if worn is None or worn.kind != "armour":
        return ArmourStats(protection=0, iron=False)
    return checked_stats(ArmourStats, worn.stats)


@by_build
def protection(figure: DqFigure) -> Sequence[Term]:
    entry = creature(figure)
    return nonzero(
        figure.term("armour", armour(figure).protection), figure.term("hide", entry.hide if entry else 0)
    )


@by_build
def agility(figure: DqFigure) -> Sequence[Term]:
    return [*stat_terms(figure, "ag"), *nonzero(figure.term("armour", armour(figure).ag))]


def dexterity(figure: DqFigure) -> list[Term]:
    held = figure.sheet.held(Place.OFF_HAND)
    penalty = checked_stats(ShieldStats, held.stats).md if held and held.kind == "shield" else 0
    return [*stat_terms(figure, "md"), *nonzero(figure.term("shield", penalty))]


def movement(figure: DqFigure) -> int:
    """The TMR."""
    if figure.has(ROOTED):
        return 0
    modified = total(agility(figure))
    beyond_the_table = max(0, modified - _LOWEST_AG_FOR_EACH_TMR[-1]) // 2
    listed = bisect_right(_LOWEST_AG_FOR_EACH_TMR, modified) + beyond_the_table
    if (entry := creature(figure)) and entry.tmr is not None:
        listed = entry.tmr
    return max(0, listed + total(bonuses(figure, TMR)))


def fatigue_from(full_endurance: int) -> int:
    return 17 + (max(full_endurance, 3) - 5) // 3


def is_dead(figure: DqFigure) -> bool:
    return figure.state.endurance == 0


def down_at(figure: DqFigure) -> int:
    """The EN at which it drops."""
    return _UNCONSCIOUS_AT if rating(figure, "en") > _TOO_SMALL_TO_FAINT else 0


def is_down(figure: DqFigure) -> bool:
    left = figure.sheet.state.endurance
    return left <= _UNCONSCIOUS_AT and (left == 0 or left <= down_at(figure))


def is_stunned(figure: DqFigure) -> bool:
    return figure.state.stunned or figure.has(STUNNED) is not None


def is_prone(figure: DqFigure) -> bool:
    return figure.state.stance == "prone" or any(map(figure.has, (PRONE, LAME, CLOSE_COMBAT)))


def is_low(figure: DqFigure) -> bool:
    return is_prone(figure) or figure.state.stance == "kneeling"


def is_helpless(figure: DqFigure) -> bool:
    return figure.state.stance == "helpless" or figure.has(HELPLESS) is not None
