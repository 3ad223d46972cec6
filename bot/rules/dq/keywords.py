"""The words that this game's powers and modifiers can use."""

from collections.abc import Iterable

from bot.rules.modifiers import COMBAT_TARGETS
from bot.rules.powers.checking import PowerWords

CAST, COST, RESISTANCE, CONCENTRATION, TMR = "cast", "cost", "resistance", "concentration", "tmr"
MODIFIED = (*COMBAT_TARGETS, CAST, COST, RESISTANCE, CONCENTRATION, TMR)
"""What a modifier can change, beside a stat or a rank."""
MAGIC, UNWILLING, CHECK, STRIKE = "magic", "unwilling", "check", "strike"
LOW_D10 = "d10"
"""The ways to resist."""
DEATH, STUN, FALL, LOST_PULSE = "death", "stun", "fall", "lost pulse"
DISARM, DROP_MAIN, DROP_OFF, LOOSEN_GRIP, REND = "disarm", "drop main", "drop off", "loosen grip", "rend"
COME_TO_GRIPS, BREAK_AWAY, LOAD, REVIVAL = "come to grips", "break away", "load", "revival"
"""What a step can cause."""


def power_words(colleges: Iterable[str], conditions: Iterable[str], others: Iterable[str]) -> PowerWords:
    """`others` are the further circumstances that the tables give: tasks, manoeuvres, kinds of weapon."""
    return PowerWords(
        values=(
            *("rank", "chance", "kindred", "transfer", "lot", "even_pulse", "roll", "cost"),
            *("against", "amount", "advantage", "ranged", "venom", "resistance_roll", "unguarded"),
        ),
        derived=(
            "current ft",
            "current en",
            "base ft",
            "base en",
            TMR,
            RESISTANCE,
            "armoured",
            "fighting",
            "protection",
            "unburnt damage",
            "guard",
            "weapon damage",
        ),
        targets=MODIFIED,
        circumstances=(
            *("melee", "ranged", "close", "unarmed", "front", "flank", "rear", "fire", "heat", "cold"),
            *("stealth", "hide", "flight", "horsemanship", "unstun", "resist"),
            *("general spell", "special spell", "talent", "ritual"),
            *others,
            *(f"{college} college" for college in colleges),
            *(f"against {condition}" for condition in conditions),
        ),
        damage_types=("fatigue", "endurance"),
        resistances=(MAGIC, UNWILLING, CHECK, STRIKE, LOW_D10),
        resources=("fatigue", "endurance"),
        deeds=(
            *(DEATH, STUN, FALL, LOST_PULSE, DISARM, DROP_MAIN, DROP_OFF, LOOSEN_GRIP, REND),
            *(COME_TO_GRIPS, BREAK_AWAY, LOAD, REVIVAL),
        ),
    )
