"""The rulings that a server can change."""

from bot.rules.switches import Switch

STRIKE_MD = Switch("strike-md", True, "The strike chance adds base MD. Off: MD less the shield's penalty.")
ASSASSIN_BASE = Switch(
    "assassin-base", False, "In melee, assassins also get the base game's grievous range and rear damage."
)
PRECISION_RANGES = Switch(
    "precision-ranges", False, "Precision Strike widens the ranges once, not for every 10 points."
)
PREPARE_SPELLS = Switch(
    "prepare-spells", False, "In a fight, a spell takes one pulse to prepare and one to loose."
)
INJURY_TABLES = Switch(
    "injury-tables", True, "Injuries and backfires land on the sheet. Off: only the number, for the GM."
)
STUN_DROPS = Switch(
    "stun-drops", False, "A stunning blow makes its victim drop what it holds, unless 3 × MD."
)
FLANK_HEXES = Switch(
    "flank-hexes", False, "On a map, the two hexes beside the one right behind are flanks, and not the rear."
)

SWITCHES = (
    STRIKE_MD,
    ASSASSIN_BASE,
    PRECISION_RANGES,
    PREPARE_SPELLS,
    INJURY_TABLES,
    STUN_DROPS,
    FLANK_HEXES,
)
