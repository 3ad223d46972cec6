"""The modifiers to a strike that follow from the facing, the range and the two sheets."""

from bot.rules.dq.action_tables import Use
from bot.rules.dq.character import DqFigure, fatigue, is_prone, is_stunned, rating
from bot.rules.dq.defence import Facing, Reach
from bot.rules.dq.gear import Wielded, ready_weapon
from bot.rules.dq.hands import is_off_handed
from bot.rules.terms import Term, nonzero

_USES: dict[Reach, Use] = {"melee": "m", "ranged": "r", "close": "c"}
_HEXES_A_STEP = 5
_NOTHING = Term("", 0)


def situation_terms(
    attacker: DqFigure, target: DqFigure, weapon: Wielded, reach: Reach, facing: Facing, hexes: int
) -> list[Term]:
    def listed(name: str, holds: bool, *, secret: bool = False) -> Term:
        if not holds:
            return _NOTHING
        return Term(name, attacker.book.situations.get(name, {}).get(_USES[reach], 0), secret)

    evading = listed("evading", target.state.stance == "evading").value
    if evading and reach == "melee":
        evading -= 4 * (ready_weapon(target).rank or 0)
    stronger = rating(attacker, "ps") - rating(target, "ps") if reach == "close" else 0
    prone = is_prone(target)
    return nonzero(
        listed(facing, holds=True),
        listed("stunned", is_stunned(target)),
        listed("prone", prone),
        listed("kneeling", target.state.stance == "kneeling" and not prone),
        listed("target at 0 FT", fatigue(target) == 0, secret=target.npc),
        listed("at 0 FT", fatigue(attacker) == 0, secret=attacker.npc),
        Term("evading", evading, target.npc and reach == "melee"),
        listed("on one knee", attacker.state.stance == "kneeling"),
        listed("off hand", is_off_handed(attacker, weapon)),
        Term("PS difference", stronger, attacker.npc or target.npc),
        Term("range", -3 * _range_steps(weapon, hexes)),
    )


def _range_steps(weapon: Wielded, hexes: int) -> int:
    """Each hex of a throw, or each 5 or part of them after a missile's first 5."""
    return max(0, hexes - 1) // _HEXES_A_STEP if weapon.stats.category == "missile" else hexes
