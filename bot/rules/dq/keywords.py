"""The words that this game's powers and modifiers can use."""

from collections.abc import Iterable

from bot.rules.modifiers import COMBAT_TARGETS
from bot.rules.powers.checking import PowerWords

CAST, COST, RESISTANCE, CONCENTRATION, TMR = "cast", "cost", "resistance", "concentration", "tmr"
MODIFIED = (*COMBAT_TARGETS, CAST, COST, RESISTANCE, CONCENTRATION, TMR)
"""What a modifier can change, beside a stat or a rank."""
MAGIC, UNWILLING, CHECK, STRIKE = "magic", "unwilling", "check", "strike"
"""The ways to resist."""
DEATH, STUN, FALL, LOST_PULSE = "death", "stun", "fall", "lost pulse"
"""What a step can cause."""


def power_words(colleges: Iterable[str], conditions: Iterable[str]) -> PowerWords:
    return PowerWords(
        values=("rank", "chance", "kindred", "transfer", "lot", "even_pulse", "roll", "cost"),
        derived=(
            "current ft",
            "current en",
            "base ft",
            "base en",
            TMR,
            RESISTANCE,
            "armoured",
            "fighting",
        ),
        targets=MODIFIED,
        circumstances=(
            *("melee", "ranged", "unarmed", "front", "flank", "rear", "fire", "heat", "cold"),
            *("stealth", "hide", "flight", "horsemanship", "unstun", "resist"),
            *("general spell", "special spell", "talent", "ritual"),
            *(f"{college} college" for college in colleges),
            *(f"against {condition}" for condition in conditions),
        ),
        damage_types=("fatigue", "endurance"),
        resistances=(MAGIC, UNWILLING, CHECK, STRIKE),
        resources=("fatigue", "endurance"),
        deeds=(DEATH, STUN, FALL, LOST_PULSE),
    )
